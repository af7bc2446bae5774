//! Commands, reports and the gate.
