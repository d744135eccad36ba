export const toolRoutes = {}

/** Tool calls that need a dialog or the app's own paths. */
export const desktopToolRoutes = {}
