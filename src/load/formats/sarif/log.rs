//! The parts of a SARIF 2.1.0 log that are read. Snippets, flows and related locations are not.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use crate::load::formats::field::{Line, Loose, nullable};

/// Declares structs whose fields may all be missing or `null`.
macro_rules! lenient {
    ($($(#[$doc:meta])* $name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase", expecting = "an object", bound(deserialize = "'de: 'a"))]
        pub(super) struct $name<'a> {
            $($(#[$attribute])* #[serde(deserialize_with = "nullable")] pub $field: $type,)*
        }
    )*};
}

lenient! {
    Header {
        version: Loose<'a>,
    }
    Log {
        version: Loose<'a>,
        #[serde(rename = "$schema")]
        schema: Loose<'a>,
        runs: Vec<Run<'a>>,
    }
    Run {
        tool: Tool<'a>,
        invocations: Vec<Invocation<'a>>,
        original_uri_base_ids: BTreeMap<String, ArtifactLocation<'a>>,
        artifacts: Vec<Artifact<'a>>,
        taxonomies: Vec<ComponentReference<'a>>,
        external_property_file_references: BTreeMap<String, IgnoredAny>,
        /// Left raw and parsed one at a time: the rules may come after them, and a log can be huge.
        results: Option<Vec<&'a RawValue>>,
    }
    Tool {
        driver: Component<'a>,
        extensions: Vec<Component<'a>>,
    }
    Component {
        name: Loose<'a>,
        rules: Vec<Rule<'a>>,
        global_message_strings: BTreeMap<String, Message<'a>>,
    }
    Invocation {
        execution_successful: Option<bool>,
        tool_execution_notifications: Vec<Levelled<'a>>,
        tool_configuration_notifications: Vec<Levelled<'a>>,
    }
    Levelled {
        level: Loose<'a>,
    }
    Artifact {
        location: ArtifactLocation<'a>,
    }
    ArtifactLocation {
        uri: Loose<'a>,
        uri_base_id: Loose<'a>,
        index: Index,
    }
    Rule {
        id: Loose<'a>,
        message_strings: BTreeMap<String, Message<'a>>,
        default_configuration: Levelled<'a>,
        relationships: Vec<Relationship<'a>>,
        properties: Properties<'a>,
    }
    Relationship {
        target: Reference<'a>,
    }
    /// Points to a rule or a taxon.
    Reference {
        id: Loose<'a>,
        index: Index,
        tool_component: ComponentReference<'a>,
    }
    ComponentReference {
        name: Loose<'a>,
        guid: Loose<'a>,
        index: Index,
    }
    Properties {
        tags: Loose<'a>,
        cwe: Loose<'a>,
        cwes: Loose<'a>,
        category: Loose<'a>,
    }
    SarifResult {
        rule_id: Loose<'a>,
        rule_index: Index,
        rule: Reference<'a>,
        kind: Loose<'a>,
        level: Loose<'a>,
        baseline_state: Loose<'a>,
        suppressions: Vec<Suppression<'a>>,
        message: Message<'a>,
        locations: Vec<Location<'a>>,
        taxa: Vec<Reference<'a>>,
        properties: Properties<'a>,
    }
    Suppression {
        status: Loose<'a>,
        /// The name before the standard was final.
        state: Loose<'a>,
    }
    Message {
        text: Loose<'a>,
        id: Loose<'a>,
        arguments: Loose<'a>,
    }
    Location {
        physical_location: PhysicalLocation<'a>,
    }
    PhysicalLocation {
        artifact_location: ArtifactLocation<'a>,
        region: Region,
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a region")]
pub(super) struct Region {
    pub start_line: Line,
    pub end_line: Line,
    pub end_column: Line,
}

/// A place in a list; -1 is none.
#[derive(Default, Clone, Copy, Deserialize)]
pub(super) struct Index(Option<i64>);

impl Index {
    pub(super) fn of<T>(self, list: &[T]) -> Option<&T> {
        list.get(usize::try_from(self.0?).ok()?)
    }
}
