import { join, resolve } from 'node:path'

export const expandHome = (path: string, userHome: string): string => path.replace(/^~(?=$|[\\/])/, () => userHome)

/** DSH's rule for its home, given the value of `DSH_HOME`. */
export const homeFrom = (setting: string | undefined, userHome: string, cwd = '.'): string =>
  setting?.trim() ? resolve(cwd, expandHome(setting, userHome)) : join(userHome, '.dsh')
