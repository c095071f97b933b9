//! Reads the declarations of `bolas.h`, which cbindgen writes in one regular style.

pub(super) struct Variable {
    /// With any `const` and `*`, and with an array's length after it.
    pub(super) kind: String,
    pub(super) name: String,
}

impl Variable {
    fn read(text: &str) -> Self {
        let (text, length) = text.split_at(text.find('[').unwrap_or(text.len()));
        let (kind, name) = text.split_at(text.rfind([' ', '*']).map_or(0, |at| at + 1));
        Self { kind: format!("{}{length}", kind.trim()), name: name.into() }
    }

    /// The type without `const` and `*`.
    pub(super) fn base(&self) -> &str {
        self.kind.trim_start_matches("const ").trim_end_matches([' ', '*'])
    }
}

pub(super) struct Function {
    pub(super) returns: String,
    pub(super) name: String,
    pub(super) parameters: Vec<Variable>,
}

#[derive(Default)]
pub(super) struct Header {
    pub(super) functions: Vec<Function>,
    pub(super) structs: Vec<(String, Vec<Variable>)>,
    /// Constants, enum values and other typedefs, as written.
    pub(super) others: Vec<String>,
}

impl Header {
    pub(super) fn read(text: &str) -> Self {
        let mut header = Self::default();
        let mut statement = String::new();
        for line in text.lines().map(str::trim) {
            if line.starts_with("#define") && line.split(' ').count() > 2 {
                header.others.push(line.into());
            }
            if line.starts_with(['#', '/']) || line.contains("extern \"C\"") {
                continue;
            }
            statement = format!("{statement} {line}");
            if line.ends_with(';') && statement.contains('{') == statement.contains('}') {
                header.add(std::mem::take(&mut statement).trim().trim_end_matches(';'));
            }
        }
        header
    }

    fn add(&mut self, statement: &str) {
        let items = |list: &str, separator: char| -> Vec<String> {
            let items = list.split(separator).map(str::trim);
            items.filter(|item| !item.is_empty() && *item != "void").map(Into::into).collect()
        };
        let variables = |list, separator| {
            items(list, separator).iter().map(|item| Variable::read(item)).collect()
        };
        let body = statement.split_once('{').and_then(|(_, rest)| rest.split_once("} "));
        match (body, statement.split_once('(')) {
            (Some((values, name)), _) if statement.starts_with("typedef enum") => {
                let values = items(values, ',').into_iter();
                self.others.extend(values.map(|value| format!("enum {name} {value}")));
            }
            (Some((fields, name)), _) => self.structs.push((name.into(), variables(fields, ';'))),
            (_, Some((start, list))) if !statement.starts_with("typedef") => {
                let Variable { kind: returns, name } = Variable::read(start);
                let parameters = variables(list.trim_end_matches(')'), ',');
                self.functions.push(Function { returns, name, parameters });
            }
            _ => self.others.push(statement.into()),
        }
    }
}
