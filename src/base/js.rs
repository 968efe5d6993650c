//! What the WebAssembly build asks of the JavaScript around it. `editors/common/wasm/module.ts` answers.
#![allow(unsafe_code)]

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// In milliseconds.
    pub(crate) safe fn now() -> f64;
    /// Lets messages arrive, if the host can do that in the middle of a call.
    pub safe fn pause();
    /// Takes the start and the length of three slices. Gives the length of the answer, or the
    /// complement of that of an error message.
    fn call(arguments: *const [[usize; 2]; 3]) -> isize;
    fn fetch_answer(into: *mut u8);
}

/// Calls one of the host's functions by its name.
pub fn ask(function: &str, text: &str, bytes: &[u8]) -> Result<Vec<u8>, String> {
    let slices = [function.as_bytes(), text.as_bytes(), bytes];
    let arguments = slices.map(|it| [it.as_ptr().expose_provenance(), it.len()]);
    // SAFETY: the host only reads the slices, and only during the call.
    let length = unsafe { call(&arguments) };
    let mut answer = vec![0; length.max(!length) as usize];
    // SAFETY: the host writes as many bytes as it has just announced.
    unsafe { fetch_answer(answer.as_mut_ptr()) };
    if length < 0 { Err(String::from_utf8_lossy(&answer).into()) } else { Ok(answer) }
}
