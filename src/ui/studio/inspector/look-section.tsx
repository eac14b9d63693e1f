import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Material, Picture, Vec3 } from '../../../index.ts';
import { partsOf, removeTexture, setMaterial, stretchParts } from '../../../project/rigging/look-edits.ts';
import { boundsInJoint } from '../../../project/rigging/part-bounds.ts';
import { toVec3 } from '../../../project/rigging/rest-pose.ts';
import { areTexturesFlipped } from '../../../project/rigging/textures/flip-textures.ts';
import { sizeOf } from '../../../rig/bounds/box.ts';
import { finishOf } from '../../../rig/material.ts';
import { Check } from '../fields/check.tsx';
import { Choice } from '../fields/choice.tsx';
import { NumberField } from '../fields/number-field.tsx';
import { Row } from '../fields/row.tsx';
import { ColorField, Slider } from '../fields/sliding-fields.tsx';
import { VectorRow } from '../fields/vector-row.tsx';
import { flipTextures, giveTexture } from '../rigging/texture-actions.ts';
import { PictureRow } from './picture-row.tsx';
import { lengthStep, Section, type StudioProps } from './section.tsx';

interface MaterialProps {
  readonly material: Material;
  readonly set: (label: string, changes: Partial<Material>, gesture?: object) => void;
}

function HighlightRows({ material, set }: MaterialProps): JSX.Element {
  return (
    <>
      <Row label="Highlight">
        <Slider
          label="Highlight"
          value={Math.max(...material.specular)}
          onChange={(level, gesture) => set('highlight', { specular: [level, level, level] }, gesture)}
        />
      </Row>
      <Row label="Shininess">
        <NumberField
          label="Shininess"
          grip="↔"
          value={material.shininess}
          min={1}
          max={2000}
          onChange={(shininess, gesture) => {
            // With no highlight, shininess would change nothing that shows.
            const specular =
              Math.max(...material.specular) > 0 ? material.specular : ([0.4, 0.4, 0.4] as const);
            set('shininess', { shininess, specular }, gesture);
          }}
        />
      </Row>
    </>
  );
}

function FinishRows({ material, set }: MaterialProps): JSX.Element {
  const finish = finishOf(material);
  return (
    <>
      <Row label="Metallic">
        <Slider
          label="Metallic"
          value={finish.metallic}
          onChange={(metallic, gesture) => set('metal', { ...finish, metallic }, gesture)}
        />
      </Row>
      <Row label="Roughness">
        <Slider
          label="Roughness"
          value={finish.roughness}
          onChange={(roughness, gesture) => set('roughness', { ...finish, roughness }, gesture)}
        />
      </Row>
    </>
  );
}

/** The look of the selected joints' parts. It shows the first one's, and a change goes to them all. */
export function LookSection({ studio }: StudioProps): JSX.Element | null {
  const [only, setOnly] = useState(-1);
  // Posing must not draw this again.
  useComputed(() => studio.project.value.parts).value;
  const shading = useComputed(() => studio.project.value.rendering.shading).value;
  const project = studio.project.peek();
  const all = partsOf(project, studio.selection.value);
  if (all.length === 0) return null;
  const parts = all.includes(only) ? [only] : all;
  const { material, joint, skin } = project.parts[parts[0]];
  const size = sizeOf(
    boundsInJoint(parts.map((part) => project.parts[part]).filter((part) => part.joint === joint)),
  );

  const set = (label: string, changes: Partial<Material>, gesture?: object): void =>
    studio.edit(`change the ${label}`, (before) => setMaterial(before, parts, changes), gesture);
  const setPicture = (picture: Picture | undefined, alpha?: Material['alpha']): void => {
    if (picture) giveTexture(studio, parts, picture, alpha);
    else studio.edit('remove the texture', (before) => removeTexture(before, parts));
  };
  const resize = (typed: Vec3, gesture: object | undefined, axis: number): void => {
    const factor = typed[axis] / size[axis];
    if (!(factor > 0 && factor < Infinity)) return;
    studio.edit(
      'resize the part',
      (before) => stretchParts(before, parts, toVec3([1, 1, 1].with(axis, factor))),
      gesture,
    );
  };
  const solid = material.texture ? 'mask' : 'opaque';

  return (
    <Section title="Look">
      {all.length > 1 && (
        <Row label="Part">
          <Choice
            label="Part"
            options={[
              [`All ${all.length} parts`, -1],
              ...all.map(
                (part, n) => [`${n + 1}. ${project.parts[part].mesh.name || 'Part'}`, part] as const,
              ),
            ]}
            chosen={all.indexOf(only) + 1}
            onChoose={setOnly}
          />
        </Row>
      )}
      {!skin && studio.mode.value === 'rig' && (
        <VectorRow label="Size" value={size} step={lengthStep(project)} onChange={resize} />
      )}
      <Row label="Colour">
        <ColorField
          label="Colour"
          value={material.color}
          onChange={(color, gesture) => set('colour', { color }, gesture)}
        />
      </Row>
      <PictureRow studio={studio} label="Texture" picture={material.texture?.picture} onChange={setPicture} />
      {material.texture && (
        <Row label="">
          <Check
            label="Flip all textures"
            value={areTexturesFlipped(project)}
            onChange={(isFlipped) => flipTextures(studio, isFlipped)}
          />
        </Row>
      )}
      {shading === 'pbr' ? (
        <FinishRows material={material} set={set} />
      ) : (
        <HighlightRows material={material} set={set} />
      )}
      <Row label="Opacity">
        <Slider
          label="Opacity"
          value={material.alpha === 'opaque' ? 1 : material.opacity}
          onChange={(opacity, gesture) =>
            set('opacity', { opacity, alpha: opacity < 1 ? 'blend' : solid }, gesture)
          }
        />
      </Row>
      <Row label="">
        <Check
          label="Two-sided"
          value={material.twoSided}
          onChange={(twoSided) => set('sides', { twoSided })}
        />
        <Check label="Unlit" value={material.unlit} onChange={(unlit) => set('shading', { unlit })} />
      </Row>
    </Section>
  );
}
