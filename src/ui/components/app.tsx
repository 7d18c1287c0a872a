import { Box, useInput, usePaste } from 'ink';
import type { ReactNode } from 'react';
import type { Look } from '../../text/paint.ts';
import { keysIn } from '../terminal/decode.ts';
import { FrameContext, LookContext, useFrame, type FrameSource } from './context.ts';
import { Detail } from './detail.tsx';
import { Footer } from './footer.tsx';
import { Header } from './header.tsx';
import { Help } from './help.tsx';
import { List } from './list.tsx';
import { Menu } from './menu.tsx';
import { Notices } from './notices.tsx';
import { Picker } from './picker.tsx';
import { Prompt } from './prompt.tsx';
import { Reader } from './reader.tsx';
import { Review } from './review.tsx';
import { Sheet } from './sheet.tsx';
import { Thread } from './thread.tsx';

export interface AppProps {
  screen: FrameSource;
  keyboard: { press: (key: string, text?: string) => void; paste: (text: string) => void };
  look: Look;
}

function View(): ReactNode {
  const model = useFrame((frame) => frame.view);
  const width = useFrame((frame) => frame.room.width);
  switch (model.type) {
    case 'list':
      return <List model={model} width={width} />;
    case 'detail':
      return <Detail model={model} width={width} />;
    case 'thread':
      return <Thread model={model} width={width} />;
    case 'reader':
      return <Reader model={model} width={width} />;
    case 'review':
      return <Review model={model} />;
    case 'menu':
      return <Menu model={model} width={width} />;
    case 'help':
      return <Help model={model} width={width} />;
    case 'sheet':
      return <Sheet model={model} width={width} />;
    case 'picker':
      return <Picker model={model} width={width} />;
  }
}

/** On a screen too low for everything, the top gives way. */
function Layout(): ReactNode {
  const { width, height } = useFrame((frame) => frame.size);
  return (
    <Box flexDirection="column" justifyContent="flex-end" width={width} height={height} overflow="hidden">
      <Header />
      <View />
      <Notices />
      <Prompt />
      <Footer />
    </Box>
  );
}

export function App({ screen, keyboard, look }: AppProps): ReactNode {
  useInput((input, key) => {
    for (const [name, text] of keysIn(input, key)) keyboard.press(name, text);
  });
  usePaste((text) => keyboard.paste(text));
  return (
    <FrameContext value={screen}>
      <LookContext value={look}>
        <Layout />
      </LookContext>
    </FrameContext>
  );
}
