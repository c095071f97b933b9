//! Converts names between the letter cases that the languages use.

/// Turns `FlightLog` into `flight_log`.
pub(crate) fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    snake
}

/// Turns `break_force` into `breakForce`.
#[cfg(test)]
pub(crate) fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let mut camel = words.next().unwrap_or_default().to_owned();
    for mut letters in words.map(str::chars) {
        camel.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        camel.extend(letters);
    }
    camel
}

/// Turns `break_force` into `BreakForce`.
#[cfg(test)]
pub(crate) fn pascal_case(name: &str) -> String {
    camel_case(&format!("_{name}"))
}
