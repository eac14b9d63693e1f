/** Whether a finger is the main pointer, so that targets are larger and advice names no keys. CSS asks the same. */
export const IS_TOUCH: boolean = globalThis.matchMedia?.('(pointer: coarse)').matches ?? false;
