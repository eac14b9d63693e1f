import structs from '../../../shaders/engine/appearance.wgsl?layout';
import type { Column } from '../../rig/threads/member-fields.ts';
import { packColor } from '../../view/color.ts';
import { colorFactor, MOST_TAGGED_PARTS } from '../pack/mesh/pack-vertices.ts';
import type { PackedModel } from '../pack/packed-model.ts';
import type { PlacedColumn } from './record-layout.ts';

const { Table, PartRow } = structs;
const CHANNELS = 3;

const firstWeightRow = ({ parts }: PackedModel): number =>
  Table.words / 4 + Math.min(parts.length, MOST_TAGGED_PARTS + 1);

export const tableRows = (model: PackedModel): number =>
  firstWeightRow(model) + model.motion.firstBindEntry - 1;

/** The colours that impostors take as they are drawn. A channel has one colour where a member has none, and no glow. */
export function chooseChannels(model: PackedModel, columns: readonly PlacedColumn[]): PlacedColumn[] {
  return columns
    .filter(({ kind, name }) => {
      const parts = kind === 'colors' ? model.parts.filter(({ material }) => material === name) : [];
      const colors = new Set(parts.map(({ color }) => packColor(color)));
      return colors.size === 1 && !parts.some(({ glows }) => glows);
    })
    .slice(0, CHANNELS);
}

/** What ties a model's parts and morph targets to the columns of a record: `Table` in shaders/engine/appearance.wgsl. */
export function packTable(model: PackedModel, columns: readonly PlacedColumn[]): Uint32Array<ArrayBuffer> {
  const words = new Uint32Array(4 * tableRows(model));
  const floats = new Float32Array(words.buffer);
  const byName = new Map(columns.map((column) => [`${column.kind} ${column.name}`, column]));
  const find = (kind: Column['kind'], name: string): PlacedColumn | undefined =>
    byName.get(`${kind} ${name}`);
  const channels = chooseChannels(model, columns);
  words[Table.offsets.weights] = firstWeightRow(model);
  model.parts.slice(0, MOST_TAGGED_PARTS).forEach(({ name, material, color, hasVertexColors }, index) => {
    const at = Table.words + PartRow.words * index;
    const [colored, shown] = [find('colors', material), find('parts', name)];
    const channel = colored ? channels.indexOf(colored) : -1;
    if (colored && channel >= 0) {
      words[Table.offsets.channels + channel] = colored.word;
      words[Table.offsets.defaults + channel] = packColor(color);
    }
    if (hasVertexColors) floats.set(colorFactor(color, true), at + PartRow.offsets.factor);
    const bit = shown ? 2 * (32 * shown.word + shown.bit) + Number(shown.isHiddenAtFirst ?? false) : 0;
    words[at + PartRow.offsets.places] = (colored?.word ?? 0) | ((channel + 1) << 11) | (bit << 13);
  });
  for (const { name, weight } of model.targets)
    words[4 * firstWeightRow(model) + weight] = find('morphs', name)?.word ?? 0;
  return words;
}
