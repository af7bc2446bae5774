//! What only shows when skills are seen side by side.
