//! What every language's lowering needs: places, a bound on depth, and the common shapes.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::sync::Arc;

use super::syntax::{Allowance, Node};
use crate::model::SourceMap;
use crate::model::form::{Argument, Expr, Form, Function, Operator};

const DEEPEST: usize = 600;

pub struct Builder<'f> {
    pub text: &'f str,
    pub allowance: &'f Allowance,
    map: &'f SourceMap,
    depth: Cell<usize>,
    shortfall: Cell<Option<&'static str>>,
    remarks: RefCell<Vec<Range<usize>>>,
}

impl<'f> Builder<'f> {
    pub fn new(text: &'f str, map: &'f SourceMap, allowance: &'f Allowance) -> Self {
        Self {
            text,
            allowance,
            map,
            depth: Cell::new(0),
            shortfall: Cell::new(None),
            remarks: RefCell::default(),
        }
    }

    pub fn fall_short(&self, limit: &'static str) {
        self.shortfall.set(Some(limit));
    }

    pub fn shortfall(&self) -> Option<&'static str> {
        self.shortfall.get()
    }

    pub fn remark(&self, ranges: impl IntoIterator<Item = Range<usize>>) {
        self.remarks.borrow_mut().extend(ranges);
    }

    pub fn into_remarks(self) -> Vec<Range<usize>> {
        let mut remarks = self.remarks.into_inner();
        remarks.sort_by_key(|range| range.start);
        remarks.dedup();
        remarks
    }

    pub fn over(&self, range: Range<usize>, form: Form) -> Expr {
        Expr { form, span: self.map.span(range) }
    }

    pub fn at(&self, node: Node<'_>, form: Form) -> Expr {
        self.over(node.range(), form)
    }

    /// Lowers one level further down, unless that is too deep.
    pub fn descend(&self, node: Node<'_>, lower: impl FnOnce() -> Option<Form>) -> Expr {
        if self.depth.get() >= DEEPEST {
            self.fall_short("is nested more than 600 deep");
            return self.at(node, Form::Nothing);
        }
        self.depth.set(self.depth.get() + 1);
        let form = lower().unwrap_or(Form::Nothing);
        self.depth.set(self.depth.get() - 1);
        self.at(node, form)
    }

    pub fn name(&self, node: Node<'_>, name: &str) -> Expr {
        self.at(node, Form::Name(name.into()))
    }

    pub fn literal(&self, node: Node<'_>, text: &str) -> Expr {
        self.at(node, Form::Text(text.into()))
    }

    /// The text of `node` between the children that `hole` lowers, with `plain` applied to it.
    pub fn template(
        &self,
        inside: Range<usize>,
        holes: impl Iterator<Item = (Range<usize>, Expr)>,
        plain: impl Fn(&str) -> String,
    ) -> Form {
        let mut parts = Vec::new();
        let mut from = inside.start;
        let keep = |parts: &mut Vec<Expr>, range: Range<usize>| {
            if let Some(text) = self.text.get(range.clone()).filter(|text| !text.is_empty()) {
                parts.push(self.over(range, Form::Text(plain(text).into())));
            }
        };
        for (range, hole) in holes {
            keep(&mut parts, from..range.start);
            parts.push(hole);
            from = range.end;
        }
        keep(&mut parts, from..inside.end);
        match parts.len() {
            0 => Form::Text("".into()),
            1 => parts.remove(0).form,
            _ => Form::Join(parts),
        }
    }
}

pub fn assign(target: Expr, value: Expr, local: bool) -> Form {
    Form::Assign { target: Box::new(target), value: Box::new(value), local }
}

pub fn binary(operator: Operator, left: Expr, right: Expr) -> Form {
    Form::Binary(operator, Box::new(left), Box::new(right))
}

pub fn member(of: Expr, name: &str) -> Form {
    Form::Member(Box::new(of), name.into())
}

pub fn call(callee: Expr, arguments: impl IntoIterator<Item = Expr>) -> Form {
    Form::Call(Box::new(callee), arguments.into_iter().map(Argument::from).collect())
}

pub fn function(name: &str, parameters: Vec<(Expr, Option<Expr>)>, takes_receiver: bool, body: Expr) -> Form {
    Form::Function(Arc::new(Function { name: name.into(), parameters, takes_receiver, body }))
}

/// An expression made of another, at the same place.
pub fn wrap(inner: Expr, form: impl FnOnce(Box<Expr>) -> Form) -> Expr {
    Expr { span: inner.span, form: form(Box::new(inner)) }
}

pub fn number(text: &str) -> Form {
    let text = text.replace('_', "").to_ascii_lowercase();
    let parsed = match text.get(..2) {
        Some("0x") => i64::from_str_radix(&text[2..], 16),
        Some("0o") => i64::from_str_radix(&text[2..], 8),
        Some("0b") => i64::from_str_radix(&text[2..], 2),
        _ => text.parse(),
    };
    parsed.map_or(Form::Nothing, Form::Number)
}
