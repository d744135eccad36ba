import { resolve } from 'node:path'
import { stringify } from 'yaml'
import { WorkbenchError } from '#shared/failures/index.ts'
import type { Location } from '#shared/sessions.ts'

type Runtime = Pick<NodeJS.Process, 'execPath' | 'env'> & { versions: { electron?: string } }

/** An AppImage, the portable .exe and a quarantined macOS app run from a folder that is gone once they quit. */
const isTemporary = ({ execPath, env }: Runtime): boolean =>
  (env.APPDIR !== undefined && execPath.startsWith(env.APPDIR)) ||
  env.PORTABLE_EXECUTABLE_FILE !== undefined ||
  execPath.includes('/AppTranslocation/')

/**
 * The entry for DSH's `cordis.patch.yml` that runs `script` on this program's own Node. DSH strips `DSH_*` from the
 * environment of a server, so the store and the data folder are spelt out.
 */
export function mcpConfig(script: string, store: Location | undefined, runtime: Runtime = process): string {
  if (runtime.versions.electron && isTemporary(runtime)) throw new WorkbenchError('mcp-temporary-app')
  const data = runtime.env.DSH_WORKBENCH_DATA
  const config = {
    serverName: 'workbench',
    transport: 'stdio',
    command: runtime.execPath,
    args: [
      script,
      'mcp',
      ...(store?.root ? ['--root', store.root] : []),
      ...(store?.home ? ['--dsh-home', store.home] : []),
    ],
    env: {
      ELECTRON_RUN_AS_NODE: runtime.versions.electron && '1',
      DSH_WORKBENCH_DATA: data ? resolve(data) : undefined,
    },
  }
  return stringify([{ insert: [{ id: 'mcp-workbench', name: '@deepseek-ai/dsh-mcp-client', config }] }], {
    lineWidth: 0,
  })
}
