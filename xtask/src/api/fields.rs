//! What the members of a struct mean, by the conventions stated at the top of `bolas.h`.

use super::{Member, Struct, Type, stem};

/// How a binding treats a member.
#[derive(Debug)]
pub(crate) enum Role<'a> {
    /// A number, a flag, an id, an enum, a struct or a fixed array, held by value.
    Value,
    /// A pointer to a string.
    Text,
    /// A pointer to a handle, which the struct borrows.
    Handle,
    /// A pointer to items, and the member that counts them.
    List {
        count: &'a Member,
    },
    Callback,
    /// The pointer that is passed back to the struct's callbacks.
    Context,
}

impl Member {
    /// Whether it only keeps the members after it out of an older struct's padding.
    pub(crate) fn is_padding(&self) -> bool {
        self.name.starts_with("reserved")
    }
}

impl Struct {
    /// Whether it is a definition, which starts with its own size and has an `_init` function.
    pub(crate) fn is_definition(&self) -> bool {
        self.members.first().is_some_and(|first| first.name == "size")
    }

    /// The function that fills a definition with its defaults.
    pub(crate) fn init_function(&self) -> Option<String> {
        self.is_definition().then(|| format!("bolas_{}_init", stem(&self.name)))
    }

    /// The members that a user sets or reads. A binding fills in the size and the counts itself.
    pub(crate) fn fields(&self) -> impl Iterator<Item = (&Member, Role<'_>)> {
        let members = self.members.iter().enumerate().skip(self.is_definition().into());
        let members = members.filter(|(_, member)| !is_count(member) && !member.is_padding());
        members.map(|(index, member)| (member, self.role(index)))
    }

    fn role(&self, index: usize) -> Role<'_> {
        let ty = &self.members[index].ty;
        // A list's count follows it, unless several lists share one.
        let count =
            self.members.get(index + 1).into_iter().chain(&self.members).find(|it| is_count(it));
        match (ty.pointee(), count) {
            (Some(Type::Char), _) => Role::Text,
            (Some(Type::Void), _) => Role::Context,
            (Some(Type::Handle(_)), _) => Role::Handle,
            (Some(_), Some(count)) => Role::List { count },
            _ if matches!(ty, Type::Callback(_)) => Role::Callback,
            _ => Role::Value,
        }
    }
}

fn is_count(member: &Member) -> bool {
    member.ty == Type::Size
}
