/**
 * Milliseconds that a canvas's context, and its worker, outlive their last frame. If they go before Firefox's
 * compositor has taken a frame, it waits 10 seconds for it, and shows nothing new meanwhile.
 */
export const LAST_FRAME_WAIT = 500;
