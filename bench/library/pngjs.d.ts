declare module 'pngjs' {
  export const PNG: {
    sync: {
      read(bytes: Buffer): { data: Buffer };
      write(picture: { width: number; height: number; data: Buffer }): Buffer;
    };
  };
}
