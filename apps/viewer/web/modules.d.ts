// What the bundler supplies, and what this version of TypeScript does not know of browsers.
declare module "library.js" {
  export type Library = {
    HEAPU8: Uint8Array;
    _room_for(size: number): number;
    _work(session: number): number;
  } & Record<`_on_${string}`, (session: number) => void>;
  export default function createLibrary(settings: {
    wasmBinary: ArrayBuffer;
    send(kind: string, session: number, bytes: Uint8Array): void;
  }): Promise<Library>;
}

declare module "*.gz" {
  const base64: string;
  export default base64;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*.css" {
  const text: string;
  export default text;
}

/** The whole of vivace.js is this function, so that a saved page can hold its text. */
declare function vivaceScript(): void;

declare const DecompressionStream: new (format: string) => TransformStream;
