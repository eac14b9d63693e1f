import { CONFIGURATIONS, type ConfigurationName, isPeer } from '../configurations.ts';
import { viewsOf } from '../layout.ts';
import type { Setup } from '../page/driver.ts';
import type { Scene } from '../plan.ts';
import type { Site } from '../site.ts';
import type { Session } from './launch.ts';
import { openTab, type Tab } from './tab.ts';

/** One scene, set up in a tab for each configuration when that is first needed. */
export class SceneTabs {
  readonly session: Session;
  readonly scene: Scene;
  /** Of the whole scene at full detail. Known once a tab is open. */
  triangles = 0;
  /** Milliseconds from adding the members to their first frame. Only the scale group times it. */
  readonly firstFrames = new Map<string, number | undefined>();
  readonly #site: Site;
  readonly #opened: Tab[] = [];
  readonly #ready = new Map<string, Promise<Tab>>();

  constructor(session: Session, site: Site, scene: Scene) {
    this.session = session;
    this.scene = scene;
    this.#site = site;
  }

  #open(key: string, setup: Omit<Setup, 'variant'>): Promise<Tab> {
    const { model, files, count, variant } = this.scene;
    const start = async (): Promise<Tab> => {
      const tab = await openTab(this.session.browser, this.#site);
      this.#opened.push(tab);
      const started = await tab.call(
        'start',
        { ...setup, variant },
        model,
        files.map(this.#site.share),
        count,
      );
      this.triangles = started.triangles;
      this.firstFrames.set(key, started.firstFrame);
      return tab;
    };
    const tab = this.#ready.get(key) ?? start();
    this.#ready.set(key, tab);
    return tab;
  }

  tab(name: ConfigurationName): Promise<Tab> {
    const { group, count } = this.scene;
    const firstView = group === 'scale' ? viewsOf('whole', count)[0] : undefined;
    return this.#open(name, { ...CONFIGURATIONS[name], firstView });
  }

  /** The tab that can draw the library at full detail, through the hardware. Both of Rigstage's back ends then agree. */
  fullDetail(name: ConfigurationName): Promise<Tab> {
    if (isPeer(name)) return this.tab(name);
    const backend = this.session.machine.webgpu ? 'webgpu' : 'webgl2';
    return this.#open(`${CONFIGURATIONS[name].library} at full detail`, {
      ...CONFIGURATIONS[name],
      backend,
      detail: 'full',
      rasterizer: 'hardware',
    });
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#opened.map((tab) => tab.close()));
  }
}
