import { memoised } from '../../../text/memo.ts';
import { styledWidth } from '../styled-text.ts';

const MOST_CACHED_LINES = 2000;

/** Takes the place of Ink's width function in the bundle. Ink measures every line again on every frame. */
export default memoised(styledWidth, MOST_CACHED_LINES);
