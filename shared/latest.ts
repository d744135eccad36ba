/** Makes `key` the newest entry, and forgets the oldest once the map has more than `limit`. */
export function keepLatest<Key, Value>(map: Map<Key, Value>, key: Key, value: Value, limit: number): void {
  map.delete(key)
  if (map.set(key, value).size > limit) map.delete(map.keys().next().value!)
}
