/**
 * Runs in the page. Makes each drawing worker keep its command encoders and buffers for good, because Firefox crashes
 * if a repaint arrives while a worker collects one. vacant-resource.html shows that without Rigstage.
 */
export function keepCommands() {
  function inWorker() {
    const { finish } = GPUCommandEncoder.prototype;
    const kept = [];
    GPUCommandEncoder.prototype.finish = function (descriptor) {
      kept.push(this, finish.call(this, descriptor));
      return kept.at(-1);
    };
  }
  const script = (text) => URL.createObjectURL(new Blob([text], { type: 'text/javascript' }));
  window.Worker = class extends Worker {
    constructor(url, options) {
      const draws = String(url).includes('render-worker');
      super(draws ? script(`import '${url}'; (${inWorker})();`) : url, options);
    }
  };
}
