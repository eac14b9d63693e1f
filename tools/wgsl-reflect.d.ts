// The package's main file is CommonJS in a package of modules, and so cannot be loaded. Its module has no types.
declare module 'wgsl_reflect/wgsl_reflect.module.js' {
  export * from 'wgsl_reflect';
}
