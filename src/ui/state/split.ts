import type { PreviewModel, Size } from '../frame.ts';
import { clamp } from '../geometry.ts';

export interface Panes {
  rows: Size;
  /** The room under its title. */
  preview?: Size & Pick<PreviewModel, 'side'>;
}

const LEAST_ROWS_FOR_PREVIEW = 12;
/** The rows' share of the room, in twentieths. */
const [LEAST, USUAL, MOST, WHOLE] = [4, 12, 16, 20];

/** How the list's room is shared between the rows and the selected entry. */
export class Split {
  isPreviewHidden = false;
  #share = USUAL;

  /** False if it can go no further. */
  move(by: number): boolean {
    const before = this.#share;
    this.#share = clamp(before + by, LEAST, MOST);
    this.isPreviewHidden = false;
    return this.#share !== before;
  }

  /** `above` lines of the room are taken already. Until the split is moved, rows take no more lines than they need. */
  panesIn({ width, height: full }: Size, above: number, needed: number, isBeside: boolean): Panes {
    const height = Math.max(0, full - above);
    const isRoomy = height >= (isBeside ? 2 : LEAST_ROWS_FOR_PREVIEW);
    if (this.isPreviewHidden || needed === 0 || !isRoomy) return { rows: { width, height } };
    const share = this.#share / WHOLE;
    if (isBeside) {
      const left = Math.floor(width * share);
      return {
        rows: { width: left, height },
        preview: { side: 'right', width: width - left - 4, height: height - 1 },
      };
    }
    const most = Math.max(1, Math.floor((full - 1) * share) - above);
    const upper = this.#share === USUAL ? Math.min(needed, most) : most;
    return {
      rows: { width, height: upper },
      preview: { side: 'below', width: width - 2, height: height - upper - 1 },
    };
  }
}
