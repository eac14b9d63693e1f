import type { JSX } from 'preact';
import { BACKEND_TITLES } from '../../backend-titles.ts';
import { Segments } from '../../controls/segments.tsx';
import type { Lab } from '../lab.ts';
import { MAX_MEMBERS, type Settings } from '../settings.ts';
import { CountField } from './count-field.tsx';
import { EnvironmentField } from './environment-field.tsx';
import { FigureField } from './figure-field.tsx';

type ChoiceName = 'fps' | 'camera' | 'detail' | 'antialias' | 'rasterizer' | 'shading' | 'exposure';

const FIELDS: {
  [Name in ChoiceName]: { label: string; options: Record<Settings[Name], string>; note?: string };
} = {
  fps: { label: 'Target', options: { 60: '60 fps', 120: '120 fps', 144: '144 fps' } },
  camera: { label: 'Camera', options: { whole: 'Whole crowd', close: 'Close-up' } },
  detail: {
    label: 'Detail',
    options: { auto: 'Auto', full: 'Full' },
    note: 'Auto draws distant members more simply.',
  },
  antialias: { label: 'Antialiasing', options: { on: '4× MSAA', off: 'Off' } },
  rasterizer: {
    label: 'Rasteriser',
    options: { auto: 'Auto', hardware: 'Hardware', compute: 'Compute' },
    note: 'Compute draws small members in a shader. WebGL2 always uses the hardware.',
  },
  shading: { label: 'Shading', options: { phong: 'Phong', pbr: 'PBR' } },
  exposure: { label: 'Exposure', options: { dark: '× ½', normal: '× 1', bright: '× 2' } },
};

function Choice({ lab, name }: { readonly lab: Lab; readonly name: ChoiceName }): JSX.Element {
  const { label, options, note } = FIELDS[name];
  return (
    <Segments<string>
      label={label}
      options={options}
      value={lab.settings.value[name]}
      onChoose={(value) => lab.change({ [name]: value })}
    >
      {note && <p class="note">{note}</p>}
    </Segments>
  );
}

export function SettingsPanel({ lab }: { readonly lab: Lab }): JSX.Element {
  const settings = lab.settings.value;
  const { apis, missing } = lab.device;
  const countName = settings.test === 'compare' ? 'upto' : 'count';
  const isStress = settings.test === 'stress';
  return (
    <>
      <CountField
        label={countName === 'upto' ? 'Count, up to' : 'Count'}
        count={settings[countName]}
        most={MAX_MEMBERS}
        onChange={(count) => lab.change({ [countName]: count })}
      />
      <FigureField lab={lab} />
      {isStress && <Choice lab={lab} name="fps" />}
      {isStress && (
        <Segments
          label="Back end"
          options={Object.fromEntries(apis.map(({ backend }) => [backend, BACKEND_TITLES[backend]]))}
          value={lab.api.backend}
          onChoose={(backend) => lab.change({ backend: backend as Settings['backend'] })}
        >
          {missing.map(({ backend, reason }) => (
            <p key={backend} class="note fallback">
              {reason}
            </p>
          ))}
        </Segments>
      )}
      <Choice lab={lab} name="camera" />
      <Choice lab={lab} name="shading" />
      {settings.shading === 'pbr' && <Choice lab={lab} name="exposure" />}
      {settings.shading === 'pbr' && <EnvironmentField lab={lab} />}
      <Choice lab={lab} name="detail" />
      <Choice lab={lab} name="antialias" />
      <Choice lab={lab} name="rasterizer" />
    </>
  );
}
