import type { PassTimes } from '../gpu-engine.ts';
import { pollWhile } from './poll-while.ts';

export interface TimerExtension {
  readonly TIME_ELAPSED_EXT: number;
  readonly GPU_DISJOINT_EXT: number;
}

/** Times the passes of one frame on the GPU's own clock. */
export class GlTimer {
  readonly #gl: WebGL2RenderingContext;
  readonly #extension: TimerExtension;
  readonly #queries: [name: string, query: WebGLQuery][] = [];

  constructor(gl: WebGL2RenderingContext, extension: TimerExtension) {
    this.#gl = gl;
    this.#extension = extension;
  }

  /** Ends the pass before. Passes of one name are summed. */
  begin(name: string): void {
    const gl = this.#gl;
    const query = gl.createQuery();
    if (this.#queries.push([name, query]) > 1) gl.endQuery(this.#extension.TIME_ELAPSED_EXT);
    gl.beginQuery(this.#extension.TIME_ELAPSED_EXT, query);
  }

  /** Ends the last pass. Gives nothing if the GPU's clock was disturbed meanwhile. */
  async read(): Promise<PassTimes | undefined> {
    const gl = this.#gl;
    gl.endQuery(this.#extension.TIME_ELAPSED_EXT);
    await pollWhile(() =>
      this.#queries.some(([, query]) => gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE) === false),
    );
    const times: Record<string, number> = {};
    for (const [name, query] of this.#queries) {
      times[name] = (times[name] ?? 0) + gl.getQueryParameter(query, gl.QUERY_RESULT) / 1e6;
      gl.deleteQuery(query);
    }
    return gl.getParameter(this.#extension.GPU_DISJOINT_EXT) === false ? times : undefined;
  }
}
