/** Defined by wasm-bindgen's glue, which stands before boot.js in the page. */
declare function wasm_bindgen(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

interface Window {
  /** The decoder that scripts/pack.js puts in the page. */
  "xz-decompress": typeof import("xz-decompress");
  /** What is used of the Navigation API, which older browsers lack. */
  navigation?: { entries(): { url: string | null }[]; currentEntry: { index: number } | null };
}
