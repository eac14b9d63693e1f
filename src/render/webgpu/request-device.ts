/** A device with default limits and, where it has them, timers and compressed textures. Nothing if there is no adapter. */
export async function requestDevice(gpu: GPU): Promise<GPUDevice | undefined> {
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) return undefined;
  const requiredFeatures = [...adapter.features].filter((feature) =>
    /^(timestamp-query|texture-compression-\w+)$/.test(feature),
  ) as GPUFeatureName[];
  return adapter.requestDevice({ label: 'rigstage', requiredFeatures });
}
