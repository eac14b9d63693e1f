import { hex } from '../shapes.ts';

export const SKIN = hex(0xe6a87e);
export const BLUSH = hex(0xee9078);
export const HAIR = hex(0x9a4cc8);
export const INK = hex(0x2b1530);
export const WHITE = hex(0xf8f4ec);
export const YELLOW = hex(0xffc233);
export const PINK = hex(0xff4f7e);
export const TEAL = hex(0x1fa9b5);
