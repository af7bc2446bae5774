//! One allocator for Rust and for tree-sitter, which allocates for every node.

#![expect(unsafe_code, reason = "tree-sitter takes its allocator as C functions")]

use std::ffi::c_void;

use libmimalloc_sys::{mi_calloc, mi_free, mi_malloc, mi_realloc};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Must come first in `main`.
pub fn serve_the_grammars() {
    let allocator = tree_sitter::Allocator {
        malloc,
        calloc,
        realloc,
        free: mi_free,
    };
    // SAFETY: no other thread and no tree-sitter object exists yet. All four functions are
    // mimalloc's, which aligns as C does, and none of them returns null.
    unsafe { tree_sitter::set_allocator(Some(allocator)) }
}

fn or_abort(block: *mut c_void) -> *mut c_void {
    if block.is_null() {
        std::process::abort()
    } else {
        block
    }
}

unsafe extern "C" fn malloc(size: usize) -> *mut c_void {
    // SAFETY: any size is allowed.
    or_abort(unsafe { mi_malloc(size) })
}

unsafe extern "C" fn calloc(count: usize, size: usize) -> *mut c_void {
    // SAFETY: any count and size are allowed.
    or_abort(unsafe { mi_calloc(count, size) })
}

unsafe extern "C" fn realloc(block: *mut c_void, size: usize) -> *mut c_void {
    // SAFETY: tree-sitter passes null or a block from these functions.
    or_abort(unsafe { mi_realloc(block, size) })
}
