//! Reads `bolas.h`, in the one layout that cbindgen gives it.

use crate::shell::Result;

/// A struct's field, a function's parameter or an enum's value.
#[derive(Clone, Default)]
pub(super) struct Member {
    pub(super) name: String,
    /// Without `const` or stars, as `BolasVec` or `double[2]`. For an enum's value, its number.
    pub(super) base: String,
    pub(super) stars: usize,
    pub(super) is_const: bool,
    pub(super) comment: String,
}

/// A struct, an enum, a handle or a function.
#[derive(Default)]
pub(super) struct Item {
    pub(super) name: String,
    pub(super) comment: String,
    pub(super) members: Vec<Member>,
}

#[derive(Default)]
pub(super) struct Header {
    /// The declarations alone, as LuaJIT takes them.
    pub(super) text: String,
    /// What `BOLAS_DEFAULT` stands for.
    pub(super) default: String,
    pub(super) handles: Vec<Item>,
    pub(super) enums: Vec<Item>,
    pub(super) structs: Vec<Item>,
    /// Those that return a status.
    pub(super) functions: Vec<Item>,
}

impl Header {
    pub(super) fn read(source: &str) -> Result<Self> {
        let mut header = Self::default();
        let (mut comment, mut statement, mut open) = (Vec::new(), String::new(), None::<Item>);
        for line in source.lines().map(str::trim) {
            if let Some(words) = line.strip_prefix("//") {
                comment.push(words.trim());
                continue;
            } else if line.is_empty() || line.starts_with('#') || line.contains("extern \"C\"") {
                header.default += line.strip_prefix("#define BOLAS_DEFAULT ").unwrap_or_default();
                comment.clear();
                continue;
            }
            statement += line;
            if open.is_none() && line.ends_with(',') {
                statement.push(' ');
                continue;
            }
            // LuaJIT would put each status in a box, for the collector to free.
            header.text += &(statement.replace("BolasStatus bolas_", "int bolas_") + "\n");
            header.take(&statement, comment.join(" "), &mut open)?;
            comment.clear();
            statement.clear();
        }
        match header.structs.is_empty() || header.functions.is_empty() {
            true => Err("bolas.h is not in the layout that the Lua module is made from".into()),
            false => Ok(header),
        }
    }

    /// `open` is the struct or enum whose members are being read.
    fn take(&mut self, statement: &str, comment: String, open: &mut Option<Item>) -> Result {
        let words: Vec<_> = statement.trim_end_matches([';', ',']).split(' ').collect();
        let item =
            |name: &str| Item { name: name.into(), comment: comment.clone(), members: Vec::new() };
        match (&words[..], open.as_mut()) {
            (["typedef", _, "{"], None) => *open = Some(item("")),
            (["typedef", "struct", name, _], None) => self.handles.push(item(name)),
            (["BolasStatus", ..], None) => {
                let call = statement.trim_start_matches("BolasStatus ").trim_end_matches(");");
                let (name, parameters) =
                    call.split_once('(').ok_or(format!("cannot read `{statement}`"))?;
                let members = parameters.split(", ").map(|text| member(text, "")).collect();
                self.functions.push(Item { members, ..item(name) });
            }
            (["}", name], Some(done)) => {
                done.name = (*name).into();
                let is_enum = done.members.iter().all(|member| member.base.parse::<i32>().is_ok());
                if is_enum { &mut self.enums } else { &mut self.structs }.extend(open.take());
            }
            ([name, "=", value], Some(item)) => {
                item.members.push(Member {
                    name: (*name).into(),
                    base: (*value).into(),
                    ..Member::default()
                });
            }
            (_, Some(item)) => item.members.push(member(&words.join(" "), &comment)),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn is_handle(&self, name: &str) -> bool {
        self.handles.iter().any(|handle| handle.name == name)
    }

    pub(super) fn is_struct(&self, name: &str) -> bool {
        self.structs.iter().any(|item| item.name == name)
    }
}

fn member(text: &str, comment: &str) -> Member {
    let mut words = text.rsplit([' ', '*']).filter(|word| !word.is_empty());
    let mut next = || words.next().unwrap_or_default().to_owned();
    let (declared, base) = (next(), next());
    let (name, length) = declared.split_at(declared.find('[').unwrap_or(declared.len()));
    Member {
        name: name.into(),
        base: base + length,
        stars: text.matches('*').count(),
        is_const: text.starts_with("const "),
        comment: comment.into(),
    }
}

/// `BolasFlightLogDef` as `flight_log_def`.
pub(super) fn snake_case(name: &str) -> String {
    let words =
        name.trim_start_matches("Bolas").chars().map(|letter| match letter.is_uppercase() {
            true => format!("_{}", letter.to_lowercase()),
            false => letter.into(),
        });
    words.collect::<String>().trim_start_matches('_').into()
}
