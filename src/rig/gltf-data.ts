/**
 * An entry of a glTF file, such as a material or a node, that is kept so that an export can write it again.
 * Only the glTF reader and writer look inside.
 */
export interface GltfData {
  /** A JSON object: the `entry`, beside lists of the textures, samplers, images and so on that it refers to. */
  readonly json: string;
  /** One for each of those images, in any format. One that could not be read has no bytes. */
  readonly pictures?: readonly { readonly name: string; readonly bytes: Uint8Array<ArrayBuffer> }[];
}
