//! All that a check may know: the result of every stage.

use std::ops::Deref;

use crate::{
    discover::agents::Agent,
    finding::{NotExamined, PassedOver},
    inventory::Inventory,
    resolve::{
        agents::{Checkup, Context},
        claims::Claims,
        code::CodeModel,
        memory::Recall,
        review::Reviews,
    },
    verify::network::Online,
};

pub struct Workspace {
    pub inventory: Inventory,
    pub code: CodeModel,
    pub claims: Claims,
    pub online: Online,
    pub checkup: Checkup,
    pub recall: Recall,
    pub reviews: Reviews,
}

impl Deref for Workspace {
    type Target = Inventory;

    fn deref(&self) -> &Inventory {
        &self.inventory
    }
}

impl Workspace {
    pub fn contexts(&self) -> impl Iterator<Item = (&Agent, &Context)> {
        self.checkup.contexts.iter().map(|context| (&self.agents.all[context.agent], context))
    }

    pub fn all_not_examined(&self) -> impl Iterator<Item = &NotExamined> {
        self.inventory
            .not_examined()
            .chain(&self.code.not_examined)
            .chain(&self.checkup.bundled.not_examined)
            .chain(&self.recall.not_examined)
            .chain(&self.reviews.not_examined)
    }

    /// The files that a named rule keeps from the checks.
    pub fn passed_over(&self) -> impl Iterator<Item = PassedOver> {
        let excluded = self.tree.files().iter().filter(|file| self.settings.excludes(&file.path));
        excluded.map(|file| PassedOver { file: file.path.clone(), rule: "excluded" })
    }
}
