import { join } from 'node:path'
import { WorkbenchError } from '#shared/failures/index.ts'
import { readRecords, replaceRecords } from '../service/cache-file.ts'
import { digestOf } from '../service/digest.ts'
import { fileIdentity } from '../store/files.ts'
import { findCandidates, installAt } from './installs.ts'
import type { Abilities, Candidate, Referee } from './protocol.ts'

const DESCRIBE_SECONDS = 20

/** Starting an install takes longer than a whole cached scan, so its answer is kept until it is updated. */
async function describe(candidate: Candidate, dataFolder: string): Promise<Referee | null> {
  const file = join(dataFolder, 'cache', `${digestOf(candidate.manifest)}.install.json`)
  const stamp = fileIdentity(candidate.executable ?? candidate.manifest)
  const [cached] = readRecords<{ stamp?: string; abilities: Abilities | null }>(file)
  if (cached && cached.stamp === stamp) return cached.abilities && { ...candidate, ...cached.abilities }
  const { ask } = await import('./process.ts')
  const abilities = await ask(candidate, 'describe', null, DESCRIBE_SECONDS)
  replaceRecords(file, [{ stamp, abilities }])
  return abilities && { ...candidate, ...abilities }
}

/** The installs that can act as referee, newest first. */
export async function findReferees(dataFolder: string): Promise<Referee[]> {
  const described = await Promise.allSettled((await findCandidates()).map((found) => describe(found, dataFolder)))
  const referees = described.flatMap((result) => (result.status === 'fulfilled' ? (result.value ?? []) : []))
  if (referees.length < 2) return referees
  const { default: semver } = await import('semver')
  const versionOf = (referee: Referee): string => semver.valid(referee.version) ?? '0.0.0'
  return referees.sort((a, b) => semver.rcompare(versionOf(a), versionOf(b)))
}

/** The install that the user picked, or else the newest. */
export async function chooseReferee(input: { path?: string; dataFolder: string }): Promise<Referee | undefined> {
  const { path, dataFolder } = input
  if (path === undefined) return (await findReferees(dataFolder))[0]
  const candidate = await installAt({ kind: 'chosen', path })
  if (!candidate) throw new WorkbenchError('not-an-install', { path })
  const referee = await describe(candidate, dataFolder)
  if (!referee) throw new WorkbenchError('install-too-old', { path })
  return referee
}
