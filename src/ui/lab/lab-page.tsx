import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../rig/error.ts';
import { FatalError } from '../controls/fatal-error.tsx';
import { Busy } from '../controls/notice.tsx';
import { DropOverlay } from '../files/drop-overlay.tsx';
import { createTheme } from '../theme.ts';
import { Lab } from './lab.ts';
import { CompareDetails } from './parts/compare-details.tsx';
import { DeviceDetails } from './parts/device-details.tsx';
import { Header } from './parts/header.tsx';
import { Headline } from './parts/headline.tsx';
import { Notices, ViewMessages } from './parts/notices.tsx';
import { SettingsPanel } from './parts/settings-panel.tsx';
import { SplitDetails, Wipe } from './parts/split-view.tsx';
import { StressDetails } from './parts/stress-details.tsx';
import { probeDevice } from './probe-device.ts';
import { readSettings } from './settings.ts';
import './lab.css';
import './parts/parts.css';

const DETAILS = { stress: StressDetails, compare: CompareDetails, split: SplitDetails };

export function LabPage(): JSX.Element {
  const view = useRef<HTMLDivElement>(null);
  const [theme] = useState(createTheme);
  const [lab, setLab] = useState<Lab>();
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    const settings = readSettings(new URLSearchParams(location.search));
    probeDevice().then(
      (device) => setLab(new Lab(view.current as HTMLElement, device, settings, theme)),
      (error) => setFailure(messageOf(error)),
    );
  }, []);

  if (failure) return <FatalError reason={failure} />;
  const test = lab?.settings.value.test;
  const Details = test && DETAILS[test];
  return (
    <main class="lab">
      <Header />
      <section class="headline" aria-label="Answer">
        {lab && <Headline lab={lab} />}
      </section>
      <section class="screen" aria-label="Stage">
        <div class="stages" ref={view} />
        {lab && test === 'split' && <Wipe lab={lab} />}
        <div class="over">{lab ? <ViewMessages lab={lab} /> : <Busy text="Looking at this device…" />}</div>
      </section>
      <div class="notices">{lab && <Notices lab={lab} />}</div>
      <section class="panel" aria-label="Settings">
        {lab && <SettingsPanel lab={lab} />}
      </section>
      <section class="details" aria-label="Details">
        {lab && Details && <Details lab={lab} />}
        {lab && <DeviceDetails lab={lab} />}
      </section>
      {lab && <DropOverlay what="A model with its files, or a folder or a zip of them" onFiles={lab.open} />}
    </main>
  );
}
