/**
 * What the page may ask of the core, and what comes back. The other side is pycore/brierly/frontends/page.
 *
 * @typedef {Record<string, string | number | boolean | (string | number)[]>} Options
 * @typedef {"all_forecasters" | "all_by_question" | "folded" | "all_in_range" | "all_questions" | "all_rows" | "all_columns" | "one_file" | "all_open" | "is_resolving"} Flag
 * @typedef {{open: string[], calibration_group?: string | null, order?: string, find?: string, sort?: string, descending?: boolean, edited?: string, versus?: string[], file?: string, pointed?: string, line?: number}} Chosen
 * @typedef {Chosen & Partial<Record<Flag, boolean>>} View
 * @typedef {{preset: string, changes: Record<string, string | number | boolean>}} ChosenSettings
 * @typedef {{message: string}} Remark
 * @typedef {{name: string, size: number, is_file: boolean}} GivenFile
 *
 * @typedef {object} Requests
 * @property {{options: Options, view: View, is_file?: boolean, files?: GivenFile[], text_up_to?: number, name?: string, carry_from?: object | null}} score
 * @property {{options: Options, view: View, format: string, is_file?: boolean, files?: GivenFile[]}} export
 * @property {{options: Options, view: View, is_file?: boolean, files?: GivenFile[]}} post
 * @property {{options: Options, is_file?: boolean, files?: GivenFile[]}} recipe
 * @property {{options: Options, line: number, outcome: string}} resolve
 * @property {{name: string}} example
 * @property {{settings: ChosenSettings, today: string, options: Options, view: View}} workspace
 * @property {{settings: ChosenSettings, today: string, options: Options, view: View, format: string}} export_workspace
 * @property {{}} open_predictions
 * @property {{encoding: string}} save_predictions
 * @property {{edit: string, today: string, fields: object}} edit
 * @property {{name: string, fields: object, display: string}} tool
 * @property {{preset?: string, changes?: object}} settings
 *
 * @typedef {{result: string, files: string, rows: string, reading: string, filters: string}} Regions
 * @typedef {{whole: boolean, content: string}} FileText
 * @typedef {{markdown: string, install: string, file: string, notices: Remark[]}} Skill
 *
 * @typedef {object} Replies
 * @property {Regions & {announcement: string, glance: string, text: FileText | null, options: Options, basis: object | null}} score
 * @property {{text: string, html?: string}} export
 * @property {{text: string, html: string}} post
 * @property {{text: string}} recipe
 * @property {{text: string}} resolve
 * @property {{text: string, files: Record<string, string>}} example
 * @property {{problems: string, questions: string, result: string, filters: string}} workspace
 * @property {{text: string}} export_workspace
 * @property {{text: string, encoding: string}} open_predictions
 * @property {{base64: string}} save_predictions
 * @property {{text: string, line: number, id: string, cautions: string[]}} edit
 * @property {{result: string}} tool
 * @property {ChosenSettings & Skill & {settings: ChosenSettings["changes"]}} settings
 */

/**
 * @template {keyof Replies} Action
 * @typedef {(Replies[Action] & {error?: undefined}) | {error: Remark}} Reply
 */

export {};
