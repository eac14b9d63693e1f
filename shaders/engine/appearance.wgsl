// A member's own colours, parts, opacity and morph weights. src/engine/appearance lays them out among the models' rows:
// for each crowd a table, and then a record for each member. `record` is the row of one, or 0 for a member with none.
import package::engine::model::modelsRow;

// A word for each colour and morph weight, and a bit for each part, follow these. All that is 0 is as the model has it.
struct Record {
  // Members of one model look alike, when they are small, if they agree in this.
  variant: u32,
  // How many rows before it the table starts.
  table: u32,
  transparency: f32,
}

// A row for each part follows it.
struct Table {
  // The words in a record of the three colours that impostors can be given.
  channels: vec3u,
  // How many rows after the table's start there is one for each group of morph weights, with their words in a record.
  weights: u32,
  // What the channels' colours are where a record has none.
  defaults: vec3u,
}

struct PartRow {
  // What the vertices' own colours were multiplied by, or 0 if they have none.
  factor: vec3f,
  // From the lowest: 11 bits for the word of its colour, 2 for its channel plus one, 1 for being hidden at first, and
  // then the place of the bit that reverses that.
  places: u32,
}

fn loadRecord(record: u32) -> Record {
  if record == 0u { return Record(); }
  let row = modelsRow(record);
  return Record(row.x, row.y, bitcast<f32>(row.z));
}

fn opacityOf(record: u32) -> f32 {
  return 1.0 - loadRecord(record).transparency;
}

fn tableRow(record: u32, row: u32) -> vec4u {
  return modelsRow(record - loadRecord(record).table + row);
}

// Word 0 stands for none.
fn recordWord(record: u32, word: u32) -> u32 {
  return modelsRow(record + word / 4u)[word % 4u] * min(word, 1u);
}

// A weight is stored plus one.
fn ownWeights(record: u32, group: u32, animated: vec4f) -> vec4f {
  var weights = animated;
  if record == 0u { return weights; }
  let words = tableRow(record, tableRow(record, 0u).w + group);
  for (var index = 0u; index < 4u; index++) {
    let stored = recordWord(record, words[index]);
    if stored != 0u { weights[index] = bitcast<f32>(stored) - 1.0; }
  }
  return weights;
}

// As sRGB bytes.
fn channelColors(record: u32) -> vec3u {
  if record == 0u { return vec3u(); }
  let words = tableRow(record, 0u);
  var colors = tableRow(record, 1u).xyz;
  for (var channel = 0u; channel < 3u; channel++) {
    let own = recordWord(record, words[channel]);
    if own != 0u { colors[channel] = own; }
  }
  return colors;
}

struct PartLook {
  isHidden: bool,
  // sRGB bytes with a higher bit set, or 0.
  color: u32,
  // Plus one, or 0.
  channel: u32,
  factor: vec3f,
}

// `tag` is the part's index plus one.
fn partLook(record: u32, tag: u32) -> PartLook {
  if record == 0u { return PartLook(); }
  let row = tableRow(record, 1u + tag);
  let bit = row.w >> 14u;
  let isHidden = (((recordWord(record, bit / 32u) >> (bit % 32u)) ^ (row.w >> 13u)) & 1u) != 0u;
  return PartLook(isHidden, recordWord(record, row.w & 2047u), (row.w >> 11u) & 3u, bitcast<vec3f>(row.xyz));
}
