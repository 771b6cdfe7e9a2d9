//! Why a request failed.

/// Any failure. The page only shows its text.
pub type Error = Box<dyn std::error::Error + Send + Sync>;
