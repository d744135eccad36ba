import { existsSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { WorkbenchError } from '#shared/failures/index.ts'
import { asArray, asObject, isCount, isText, type Json } from '#shared/json.ts'
import { disk } from '../store/disk.ts'
import { patiently } from '../store/durable.ts'
import { readJson, realPath } from '../store/files.ts'

const FORMAT = 1

/** One session that the demo wrote. It names no path: paths follow from `id` and `cwd`, and so stay inside the root. */
export interface DemoEntry {
  scenario: string
  id: string
  createdAt: number
  cwd: string
  /** The `cwd` whose project folder it was put in. */
  filedUnder: string
  sha256: string
  /** No event that the demo wrote is later. */
  lastTime: number
}

export const markerFile = (root: string): string => join(root, '.dsh-workbench-demo.json')

export const isDemoRoot = (root: string): boolean => existsSync(markerFile(root))

export const isMarkerAtHome = (root: string): boolean => asObject(readJson(markerFile(root))).root === realPath(root)

function isEntry(value: Json): boolean {
  const { scenario, id, cwd, filedUnder, sha256, createdAt, lastTime } = asObject(value)
  return [scenario, id, cwd, filedUnder, sha256].every(isText) && [createdAt, lastTime].every(isCount)
}

export function readMarker(root: string): DemoEntry[] {
  if (!isDemoRoot(root)) return []
  const path = markerFile(root)
  const { format, entries } = asObject(readJson(path))
  if (format !== FORMAT || !asArray(entries).every(isEntry))
    throw new WorkbenchError('demo-marker-unreadable', { path })
  return asArray(entries) as unknown as DemoEntry[]
}

export async function writeMarker(root: string, entries: DemoEntry[]): Promise<void> {
  const path = markerFile(root)
  await writeFile(`${path}.tmp`, JSON.stringify({ format: FORMAT, root: realPath(root), entries }, undefined, 1))
  await patiently(() => disk.rename(`${path}.tmp`, path))
}
