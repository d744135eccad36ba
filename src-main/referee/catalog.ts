import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'
import type { SessionFormatArtifact, SessionFormatCatalog } from '@deepseek-ai/dsh-session-format'
import { orNothing } from '../store/files.ts'

/** What is used of an installed DSH. Builds before format v4 have no child facts. */
export interface Codec {
  version: string
  knownTypes: string[]
  catalog: SessionFormatCatalog
  children?: {
    historicalCatalog: SessionFormatCatalog
    factOf(child: SessionFormatArtifact): object
    catalogWith(facts: object[]): SessionFormatCatalog
  }
}

interface CatalogModule {
  sessionFormatCatalog: SessionFormatCatalog
  historicalSessionFormatCatalog: SessionFormatCatalog
  createSessionFormatCatalogWithChildren?: (facts: object[]) => SessionFormatCatalog
}

const resolveFrom = (file: string, name: string): string => createRequire(file).resolve(`@deepseek-ai/${name}`)

const load = <Module>(file: string): Promise<Module> => import(/* @vite-ignore */ pathToFileURL(file).href)

/** Versions can coexist, so each package is resolved from the one that depends on it, where that one is installed. */
export function catalogFile(manifest: string): string | undefined {
  let from = manifest
  for (const hop of ['dsh-base/package.json', 'dsh-session-persistence-jsonl']) {
    from = orNothing(() => resolveFrom(from, hop)) ?? from
  }
  return orNothing(() => resolveFrom(from, 'dsh-session-format-catalog'))
}

/** Runs the install's code. Only the referee's own process may call this. */
export async function loadCodec(manifest: string, file: string): Promise<Codec> {
  const { version } = JSON.parse(readFileSync(manifest, 'utf8')) as { version: string }
  const module = await load<CatalogModule>(file)
  const session = await load<{ KNOWN_SESSION_EVENT_TYPES: Iterable<string> }>(resolveFrom(file, 'dsh-session'))
  const codec = { version, knownTypes: [...session.KNOWN_SESSION_EVENT_TYPES], catalog: module.sessionFormatCatalog }
  const catalogWith = module.createSessionFormatCatalogWithChildren
  if (!catalogWith) return codec
  const { historicalChildCatalogSource: factOf } = await load<{
    historicalChildCatalogSource: (child: SessionFormatArtifact) => object
  }>(resolveFrom(file, 'dsh-session-format-v3-to-v4'))
  return { ...codec, children: { historicalCatalog: module.historicalSessionFormatCatalog, factOf, catalogWith } }
}
