import './node20.ts';
import { render } from 'ink';
import type { ReactNode } from 'react';
import { App, type AppProps } from '../components/app.tsx';
import type { Size } from '../frame.ts';

export interface Streams {
  keyboard: NodeJS.ReadStream;
  size: () => Size;
  /** Given every frame, whole. */
  onFrame: (rows: string[]) => void;
}

export interface InkScreen {
  show: (props: AppProps) => void;
  unmount: () => void;
}

/** The output as Ink sees it. It is no terminal, so Ink writes nothing to it but frames. */
function outputFor({ size, onFrame }: Streams): NodeJS.WriteStream {
  return {
    get columns() {
      return size().width;
    },
    get rows() {
      return size().height;
    },
    write(frame: string) {
      onFrame(frame.split('\n'));
      return true;
    },
  } as NodeJS.WriteStream;
}

/** Has Ink draw the application and read its keys. In the bundle, this is also what loads Ink. */
export async function mount(props: AppProps, streams: Streams): Promise<InkScreen> {
  const app = (shown: AppProps): ReactNode => <App {...shown} />;
  const { rerender, unmount } = render(app(props), {
    stdin: streams.keyboard,
    stdout: outputFor(streams),
    // In this mode Ink writes each frame whole and at once, with no cursor movements and no limit on their rate.
    debug: true,
    interactive: false,
    isScreenReaderEnabled: false,
    exitOnCtrlC: false,
    patchConsole: false,
  });
  return { show: (next) => rerender(app(next)), unmount };
}
