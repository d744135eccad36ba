/** The last name in a path of any system. */
export const lastSegment = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path

/** What to call a session in a sentence. */
export const nameOf = ({ title, id, path }: { title?: string; id?: string; path: string }): string =>
  title || id || path
