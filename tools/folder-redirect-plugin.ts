import type { Connect, Plugin } from 'vite';

/** Sends `/examples/teapot` on to `/examples/teapot/`, as a static host does. `folders` are paths such as `examples/teapot`. */
export function folderRedirects(folders: readonly string[]): Plugin {
  const redirect: Connect.NextHandleFunction = ({ url = '' }, response, next) => {
    const [path] = url.split('?');
    if (!folders.some((folder) => path.endsWith(`/${folder}`))) return next();
    // A relative address holds under any base, and cannot name another host.
    const name = path.slice(path.lastIndexOf('/') + 1);
    response.writeHead(302, { Location: `${name}/${url.slice(path.length)}` }).end();
  };
  const serve = ({ middlewares }: { middlewares: Connect.Server }): void => void middlewares.use(redirect);
  return { name: 'rigstage-folder-redirects', configureServer: serve, configurePreviewServer: serve };
}
