import { HEADER_ROW, type RowOutline } from '#shared/views.ts'
import { t } from '../i18n.ts'

export const hex = (value: number, digits: number): string => value.toString(16).padStart(digits, '0')

export const typeLabel = (type: string): string => type || t('inspect.unreadable')

export const rowName = (row: number): string =>
  row === HEADER_ROW ? t('session.place.header') : t('session.place.row', { row })

export const rowLabel = ({ row, type }: RowOutline): string =>
  row === HEADER_ROW ? t('inspect.header') : typeLabel(type)

/** A packed row stands for a run of seqs. */
export const seqLabel = ({ seq, width }: RowOutline): string =>
  seq === undefined ? '' : width > 1 ? `${seq}–${seq + width - 1}` : String(seq)
