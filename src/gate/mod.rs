//! What a team applies to a finished report: policy and approvals.
