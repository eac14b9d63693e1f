/** A device with default limits and, where it has them, timers. Nothing if there is no adapter. */
export async function requestDevice(gpu: GPU): Promise<GPUDevice | undefined> {
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) return undefined;
  const requiredFeatures = (['timestamp-query'] as const).filter((feature) => adapter.features.has(feature));
  return adapter.requestDevice({ label: 'rigstage', requiredFeatures });
}
