//! Reads `bolas.h`, in the one layout that cbindgen gives it.

use crate::shell::Result;

/// A struct's field, a function's parameter or an enum's value.
#[derive(Clone, Default)]
pub(crate) struct Member {
    pub(crate) name: String,
    /// Without `const` or stars, as `BolasVec` or `double[2]`. For an enum's value, its number.
    pub(crate) base: String,
    pub(crate) stars: usize,
    pub(crate) is_const: bool,
    pub(crate) comment: String,
}

impl Member {
    /// Its type as C writes it, with an array's length after it.
    pub(crate) fn kind(&self) -> String {
        let prefix = if self.is_const { "const " } else { "" };
        format!("{prefix}{} {}", self.base, "*".repeat(self.stars)).trim_end().into()
    }
}

/// A struct, an enum, a handle or a function.
#[derive(Default)]
pub(crate) struct Item {
    pub(crate) name: String,
    pub(crate) comment: String,
    pub(crate) members: Vec<Member>,
    /// A function's return type.
    pub(crate) returns: String,
}

#[derive(Default)]
pub(crate) struct Header {
    /// The declarations alone, without comments or preprocessor lines.
    pub(crate) text: String,
    /// What `BOLAS_DEFAULT` stands for.
    pub(crate) default: String,
    pub(crate) handles: Vec<Item>,
    pub(crate) enums: Vec<Item>,
    pub(crate) structs: Vec<Item>,
    pub(crate) functions: Vec<Item>,
    /// Constants, and typedefs that have no members, as written.
    pub(crate) others: Vec<String>,
}

impl Header {
    pub(crate) fn read(source: &str) -> Result<Self> {
        let mut header = Self::default();
        let (mut comment, mut statement, mut open) = (Vec::new(), String::new(), None::<Item>);
        for line in source.lines().map(str::trim) {
            if let Some(words) = line.strip_prefix("//") {
                comment.push(words.trim());
                continue;
            } else if line.is_empty() || line.starts_with('#') || line.contains("extern \"C\"") {
                header.default += line.strip_prefix("#define BOLAS_DEFAULT ").unwrap_or_default();
                if line.starts_with("#define") && line.split(' ').count() > 2 {
                    header.others.push(line.into());
                }
                comment.clear();
                continue;
            }
            statement += line;
            if open.is_none() && line.ends_with(',') {
                statement.push(' ');
                continue;
            }
            header.text += &format!("{statement}\n");
            header.take(&statement, comment.join(" "), &mut open)?;
            comment.clear();
            statement.clear();
        }
        match header.structs.is_empty() || header.functions.is_empty() {
            true => Err("bolas.h is not in the layout that cbindgen gives it".into()),
            false => Ok(header),
        }
    }

    /// `open` is the struct or enum whose members are being read.
    fn take(&mut self, statement: &str, comment: String, open: &mut Option<Item>) -> Result {
        let words: Vec<_> = statement.trim_end_matches([';', ',']).split(' ').collect();
        let item =
            |name: &str| Item { name: name.into(), comment: comment.clone(), ..Item::default() };
        match (&words[..], open.as_mut()) {
            (["typedef", _, "{"], None) => *open = Some(item("")),
            (["typedef", rest @ ..], None) => {
                if let ["struct", name, _] = rest {
                    self.handles.push(item(name));
                }
                self.others.push(words.join(" "));
            }
            (_, None) if statement.ends_with(");") => {
                let (start, parameters) = (statement.trim_end_matches(");").split_once('('))
                    .ok_or(format!("cannot read `{statement}`"))?;
                let parameters = parameters.split(", ").filter(|text| *text != "void");
                let members = parameters.map(|text| member(text, "")).collect();
                let own = member(start, "");
                self.functions.push(Item { members, returns: own.kind(), ..item(&own.name) });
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

    pub(crate) fn is_handle(&self, name: &str) -> bool {
        self.handles.iter().any(|handle| handle.name == name)
    }

    pub(crate) fn is_struct(&self, name: &str) -> bool {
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
