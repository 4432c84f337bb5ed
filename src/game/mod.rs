//! Zero-sum games with hidden information, solved exactly.
