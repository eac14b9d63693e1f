// The package's own entry also brings the encoder.
declare module 'draco3d/draco_decoder_nodejs.js' {
  export { createDecoderModule as default } from 'draco3d';
}
