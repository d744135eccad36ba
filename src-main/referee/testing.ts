import { mkdirSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'

export interface InstallOptions {
  version?: string
  /** Event types that this build knows beyond the published ones. */
  extraTypes?: string[]
  /** Code that runs on each restored `artifact`; `facts` are the child facts it was given. */
  afterRestore?: string
  /** Code that runs on each `row` before it is decoded. */
  beforeRow?: string
  /** Gives it the exports that builds have from format v4 on. */
  withChildren?: boolean
}

const published = (name: string): string =>
  JSON.stringify(pathToFileURL(createRequire(import.meta.url).resolve(`@deepseek-ai/${name}`)).href)

const catalogSource = ({ afterRestore = '', beforeRow = '', withChildren }: InstallOptions): string => `
  import { KNOWN_SESSION_EVENT_TYPES } from '@deepseek-ai/dsh-session'
  import { createSessionFormatCatalog } from ${published('dsh-session-format')}
  import * as released from ${published('dsh-session-format-v0-to-v1')}

  const encodeHeader = ({ isSeeded, ...header }, inherited) =>
    ({ type: 'session', ...header, ...(isSeeded && { seedLength: inherited }) })

  function catalogWith(facts) {
    function restore(decoded) {
      const artifact = released.restoreReleasedV1Artifact(decoded, KNOWN_SESSION_EVENT_TYPES)
      released.assertReleasedArtifactRelationships(artifact)
      ${afterRestore}
      return artifact
    }
    const catalog = createSessionFormatCatalog({
      currentVersion: 1,
      codecs: [released.releasedV0SessionFormatCodec, released.releasedV1SessionFormatCodec],
      migrations: [released.sessionFormatV0ToV1],
      currentEncoder: { encodeHeader, encodeEvent: (event) => event },
      restoreCurrent: restore,
      restoreTransformedCurrent: restore,
      restoreCurrentHeader: (header) => (released.assertReleasedV1Header(header), header),
    })
    function createRestore(...settings) {
      const inner = catalog.createRestore(...settings)
      function decodeRow(row) {
        ${beforeRow}
        return inner.decodeRow(row)
      }
      return { decodeRow, finish: () => inner.finish() }
    }
    return Object.create(catalog, { createRestore: { value: createRestore } })
  }

  export const sessionFormatCatalog = catalogWith()
  ${withChildren ? 'export { sessionFormatCatalog as historicalSessionFormatCatalog }' : ''}
  ${withChildren ? 'export { catalogWith as createSessionFormatCatalogWithChildren }' : ''}
`

/**
 * For tests: lays out an npm install of DSH in `folder`, with a format catalog assembled from DSH's published v0 and v1
 * codecs and its v0-to-v1 migration. The later steps cannot be installed, so this build's current format is v1.
 */
export function assembleInstall(folder: string, options: InstallOptions = {}): string {
  const { version = '0.1.3', extraTypes = [] } = options
  const sources = {
    dsh: '',
    'dsh-session-format-catalog': catalogSource(options),
    'dsh-session': `
      import { KNOWN_SESSION_EVENT_TYPES as known } from ${published('dsh-session')}
      export const KNOWN_SESSION_EVENT_TYPES = new Set([...known, ...${JSON.stringify(extraTypes)}])`,
    'dsh-session-format-v3-to-v4': `
      export const historicalChildCatalogSource = ({ header, events }) => ({
        childId: header.id,
        descriptorCount: events.filter((event) => event.type === 'subagent/descriptor').length,
      })`,
  }
  for (const [name, source] of Object.entries(sources)) {
    const packageFolder = join(folder, 'node_modules/@deepseek-ai', name)
    mkdirSync(packageFolder, { recursive: true })
    writeFileSync(join(packageFolder, 'package.json'), JSON.stringify({ name, version, type: 'module' }))
    writeFileSync(join(packageFolder, 'index.js'), source)
  }
  return folder
}
