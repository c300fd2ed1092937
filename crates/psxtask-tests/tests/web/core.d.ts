// What the page uses of the core's Emscripten module.

interface CoreModule {
  FS: {
    mkdirTree(path: string): void;
    readFile(path: string): Uint8Array;
    writeFile(path: string, contents: string | Uint8Array): void;
  };
  PATH: { dirname(path: string): string };
  AL: { currentCtx: { gain: GainNode } | null };
  callMain(args: string[]): void;
  resumeMainLoop(): void;
  /** Writes the memory card to its file. */
  _cmd_savefiles(): void;
  _simulate_input(port: number, id: number, value: number): void;
}

declare function EJS_Runtime(options: {
  canvas: HTMLCanvasElement;
  parent: HTMLElement | null;
  wasmBinary: ArrayBuffer;
  noInitialRun: boolean;
  onAbort(cause: unknown): void;
  /** Called at each refresh of the display. False skips the video frame. */
  preMainLoop(): boolean;
}): Promise<CoreModule>;
