declare module 'teapot' {
  const teapot: { positions: [number, number, number][]; cells: [number, number, number][] };
  export default teapot;
}
