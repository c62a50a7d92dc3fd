//! A syntax tree as one array. Tree-sitter finds each child anew among hidden nodes, and selectors ask for most many times.

use std::{num::NonZeroU16, ops::Range};

use tree_sitter::Language;

pub struct Tree {
    language: &'static Language,
    /// Each before those in it.
    entries: Vec<Entry>,
}

struct Entry {
    bytes: Range<u32>,
    /// Of its start and of its end, from 0.
    rows: [u32; 2],
    parent: u32,
    /// The index of the first entry that is not in it.
    after: u32,
    kind: u16,
    field: Option<NonZeroU16>,
    is_named: bool,
    is_extra: bool,
    ends_line: bool,
}

#[derive(Clone, Copy)]
pub struct Node<'t> {
    tree: &'t Tree,
    index: u32,
}

impl Tree {
    /// No node ends past `length`, although the parser may have been given a last line break.
    pub fn new(language: &'static Language, parsed: &tree_sitter::Tree, length: usize) -> Self {
        let (mut cursor, mut parent) = (parsed.walk(), 0);
        let mut entries: Vec<Entry> = Vec::with_capacity(parsed.root_node().descendant_count());
        loop {
            let (node, index) = (cursor.node(), entries.len() as u32);
            let end = node.end_position();
            entries.push(Entry {
                bytes: node.start_byte().min(length) as u32..node.end_byte().min(length) as u32,
                rows: [node.start_position().row as u32, end.row as u32],
                parent,
                after: index + 1,
                kind: node.kind_id(),
                field: cursor.field_id(),
                is_named: node.is_named(),
                is_extra: node.is_extra(),
                ends_line: end.column == 0,
            });
            if cursor.goto_first_child() {
                parent = index;
                continue;
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return Self { language, entries };
                }
                entries[parent as usize].after = entries.len() as u32;
                parent = entries[parent as usize].parent;
            }
        }
    }

    pub fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }

    /// Each before those in it.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.entries.len() as u32).map(|index| Node { tree: self, index })
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'t> Node<'t> {
    fn entry(&self) -> &'t Entry {
        &self.tree.entries[self.index as usize]
    }

    pub fn id(&self) -> usize {
        self.index as usize
    }

    pub fn kind_id(&self) -> u16 {
        self.entry().kind
    }

    pub fn kind(&self) -> &'t str {
        self.tree.language.node_kind_for_id(self.kind_id()).unwrap_or_default()
    }

    /// The field of its parent in which it stands.
    pub fn field(&self) -> Option<NonZeroU16> {
        self.entry().field
    }

    pub fn is_named(&self) -> bool {
        self.entry().is_named
    }

    /// A comment or an error.
    pub fn is_extra(&self) -> bool {
        self.entry().is_extra
    }

    pub fn start_byte(&self) -> usize {
        self.entry().bytes.start as usize
    }

    pub fn end_byte(&self) -> usize {
        self.entry().bytes.end as usize
    }

    pub fn byte_range(&self) -> Range<usize> {
        self.start_byte()..self.end_byte()
    }

    pub fn line(&self) -> u32 {
        self.entry().rows[0] + 1
    }

    /// A directive takes in the line break that ends it.
    pub fn end_line(&self) -> u32 {
        (self.entry().rows[1] + u32::from(!self.entry().ends_line)).max(self.line())
    }

    pub fn parent(&self) -> Option<Self> {
        (self.index > 0).then(|| Self { index: self.entry().parent, ..*self })
    }

    pub fn children(&self) -> impl Iterator<Item = Self> + use<'t> {
        let (tree, end) = (self.tree, self.entry().after);
        let at = move |index: u32| (index < end).then_some(Self { tree, index });
        std::iter::successors(at(self.index + 1), move |child| at(child.entry().after))
    }

    pub fn prev_named_sibling(&self) -> Option<Self> {
        // Whatever stands right before a node is its parent, or lies in the sibling before it.
        let before = |node: &Self| {
            let last = Self { index: node.index.checked_sub(1).filter(|&it| it != node.entry().parent)?, ..*self };
            std::iter::successors(Some(last), Self::parent).find(|it| it.entry().parent == node.entry().parent)
        };
        std::iter::successors(before(self), before).find(Self::is_named)
    }
}

#[cfg(test)]
mod tests {
    use super::{super::LanguageId, *};

    #[test]
    fn every_node_has_the_place_and_the_neighbours_that_the_parser_gave_it() {
        let text =
            "// note\n@Old class A<T> extends B {\n  int x = f(1, \"é\");\n  void g( { }\n  @A @B void h() {}\n}\n";
        let language = &LanguageId::of("A.java").unwrap().get().grammar().parser;
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(language).unwrap();
        let parsed = parser.parse(text, None).unwrap();
        let tree = Tree::new(language, &parsed, text.len());
        let mut pending = vec![(tree.root(), parsed.root_node())];
        while let Some((ours, theirs)) = pending.pop() {
            assert_eq!((ours.kind(), ours.byte_range()), (theirs.kind(), theirs.byte_range()));
            assert_eq!(ours.line() as usize, theirs.start_position().row + 1);
            assert_eq!(ours.parent().map(|it| it.byte_range()), theirs.parent().map(|it| it.byte_range()));
            let previous = theirs.prev_named_sibling().map(|it| it.byte_range());
            assert_eq!(ours.prev_named_sibling().map(|it| it.byte_range()), previous);
            assert_eq!(ours.children().count(), theirs.children(&mut theirs.walk()).count());
            pending.extend(ours.children().zip(theirs.children(&mut theirs.walk())));
        }
    }
}
