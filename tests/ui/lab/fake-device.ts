/** A crowd whose frames take `cost(count, frameNumber)` ms. Every frame goes into `log`, which several may share. */
export function fakeSubject(cost, backend = 'webgpu', log = []) {
  return {
    backend,
    log,
    count: 0,
    async setCount(count) {
      this.count = count;
    },
    async timeFrame(place) {
      const frameTime = cost(this.count, log.length);
      log.push({ backend, count: this.count, place, frameTime });
      return { frameTime, scriptTime: 0.25, passes: { pose: frameTime / 4, draw: frameTime / 2 } };
    },
    async rest() {},
  };
}

export function fakeJob() {
  const controller = new AbortController();
  const reports = [];
  return {
    signal: controller.signal,
    report: (progress) => reports.push(progress),
    reports,
    cancel: () => controller.abort(),
  };
}

export const slowestFrame = ({ log }) => Math.max(...log.map(({ frameTime }) => frameTime));
export const countsTried = ({ log }) => [...new Set(log.map(({ count }) => count))];
