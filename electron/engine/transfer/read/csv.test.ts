import { describe, expect, it } from 'vitest';
import { encode } from '../../../platform/decode.ts';
import { contents, listed } from '../testing/transfers.ts';

const HEADER = ['content', 'category', 'tags', 'valid_from'];
const ROWS = [
  ['"Nora likes crème brûlée, ""a lot""; really"', 'user_pref', '"food, sweet"', '2025-03-14'],
  ['"The rent is 900 €\nfrom May"', 'project', '', ''],
];
const table = (delimiter = ',', rows = [HEADER, ...ROWS]): string =>
  `${rows.map((row) => row.join(delimiter)).join('\n')}\n`;
const PLAIN = table();

describe('a table as people save it', () => {
  it.each<[string, string | Buffer]>([
    ['commas', PLAIN],
    ['semicolons', table(';')],
    ['tabs', table('\t')],
    ['a space after each comma', table(', ')],
    ['a byte order mark', encode(PLAIN, 'utf-8-bom')],
    ['UTF-16', encode(table('\t'), 'utf-16')],
    ['big-endian UTF-16', encode(PLAIN, 'utf-16').swap16()],
    ['UTF-16 without a mark', Buffer.from(PLAIN, 'utf16le')],
    ['Windows-1252', encode(table(';'), 'windows-1252')],
    ['Windows line ends', PLAIN.replaceAll('\n', '\r\n')],
    ['old Mac line ends', PLAIN.replaceAll('\n', '\r')],
    ['a title above the header', `Facts, "spring" edition;;;\n\n${table(';')}`],
    ['a title that could be a header', `Content\n${PLAIN}`],
    ["Excel's hint at the delimiter", `sep=;\n${table(';')}`],
    ['empty rows', table(',', [[''], HEADER, ['', '', '', ''], ...ROWS, [' ']])],
    ['a header in other case', table(',', [['CONTENT ', 'Category', 'Tags', 'Valid From'], ...ROWS])],
    ['a repeated header', table(',', [HEADER, HEADER, ...ROWS])],
    [
      'columns in another order',
      table(
        ',',
        [HEADER, ...ROWS].map((row) => [...row].reverse()),
      ),
    ],
    [
      'a column of row numbers',
      table(
        ',',
        [HEADER, ...ROWS].map((row, at) => [at ? `${at}` : '', ...row]),
      ),
    ],
    ['empty cells left off or added', PLAIN.replace('project,,', 'project').replace('14\n', '14,,\n')],
    ['words for nothing', PLAIN.replace('project,,', 'project,NULL,#N/A')],
    ['categories as the window names them', PLAIN.replace('user_pref', 'Preference')],
    ['a code fence around it', `\`\`\`csv\n${PLAIN}\`\`\`\n`],
    ['no header', table(',', ROWS)],
  ])('reads the same with %s', async (_, file) => {
    expect((await listed('facts.csv', file)).candidates).toMatchObject([
      {
        content: 'Nora likes crème brûlée, "a lot"; really',
        category: 'user_pref',
        tags: 'food, sweet',
        validFrom: '2025-03-14',
      },
      {
        content: 'The rent is 900 €\nfrom May',
        category: 'project',
        tags: '',
        validFrom: undefined,
        problem: undefined,
      },
    ]);
  });

  it('keeps commas in a single column, and quotation marks that are only text', async () => {
    const facts = ['Tea, not coffee', 'The nail is 5" long', '"Dune" is her favourite'];
    expect(await contents('a.csv', `content\n${facts.join('\n')}`)).toEqual(facts);
  });

  it('numbers rows by the line that they start on', async () => {
    const { candidates } = await listed('a.csv', 'Title\ncontent,tags\n"a\nb",\n\nc,\n');
    expect(candidates.map(({ place }) => place)).toEqual(['Line 3', 'Line 6']);
  });

  it.each<[string | Buffer, string, RegExp]>([
    ['name,kind\nquillfen,x', 'ambiguous', /No column is headed "content"/],
    ['content,tags,Tags\nquillfen,a,b', 'ambiguous', /Line 1: .* column twice/],
    ['content,category\nok,tool\nquillfen, or not,tool', 'ambiguous', /Line 3 has more cells/],
    ['content,tags\nok,a\n"quillfen,a\nnext,b', 'invalid', /Line 3: a quotation mark/],
    ['content,tags\n"quillfen,a\nshe said "no" twice,b', 'invalid', /Line 2: a quotation mark/],
    [Buffer.from('content\n\xcc\xe0\xf0\xe8\xff', 'latin1'), 'ambiguous', /encoding .* Save it as UTF-8/],
    ['PK\x03\x04quillfen', 'foreign', /workbook/],
    ['content\nquillfen\0', 'foreign', /not a text file/],
    [' \n', 'invalid', /empty/],
  ])('names the fault in %j without quoting a fact', async (file, code, message) => {
    const failure = await listed('a.csv', file).catch((error) => error);
    expect(failure).toMatchObject({ code, message: expect.stringMatching(message) });
    expect(failure.message).not.toContain('quillfen');
  });
});

describe('dates', () => {
  const days = async (dates: string[], calendar = {}): Promise<unknown[]> => {
    const { candidates } = await listed(
      'a.csv',
      `content;valid_from\n${dates.map((date) => `x;${date}\n`).join('')}`,
      calendar,
    );
    return candidates.map(({ validFrom, problem }) => problem ?? validFrom);
  };

  it.each([
    ...[
      '2025-03-14',
      '2025-3-14',
      '2025/03/14',
      '2025.03.14',
      '20250314',
      '2025年3月14日',
      '45730',
      '45730.5',
    ],
    ...['14/03/2025', '3/14/2025', '3/14/25', '14.03.2025', '14. 3. 25', '14-03-2025', '3/14/2025 9:30 PM'],
    ...[
      '14 March 2025',
      '14-Mar-25',
      'March 14th, 2025',
      'Fri, 14 Mar 2025',
      '14. März 2025',
      '14 марта 2025 г.',
    ],
    ...['2025-03-14 23:59:59', '2025-03-14T00:00:00.000Z', '2025-03-15T01:00:00+09:00'],
  ])('reads %s', async (date) => {
    expect(await days([date])).toEqual(['2025-03-14']);
  });

  it.each(['2025-02-30', '13/13/2025', '2025', 'March 2025', 'soon', '25-03-14', '2025-03-14T25:00Z'])(
    'makes nothing up for %s',
    async (date) => {
      expect(await days([date])).toEqual([expect.stringContaining('not a real day')]);
    },
  );

  it("puts a moment on the store's day", async () => {
    expect(await days(['2025-03-14T16:30:00Z'], { timezone: 'Asia/Tokyo' })).toEqual(['2025-03-15']);
  });

  it('lets one date settle the order of all', async () => {
    expect(await days(['01/02/2025', '13/02/2025'])).toEqual(['2025-02-01', '2025-02-13']);
    expect(await days(['01/02/2025', '02/13/2025'])).toEqual(['2025-01-02', '2025-02-13']);
    expect(await days(['01.02.2025', '03/03/99'])).toEqual(['2025-02-01', '1999-03-03']);
  });

  it('asks when nothing settles it', async () => {
    await expect(days(['2025-01-20', '01/02/2025'])).rejects.toMatchObject({
      code: 'ambiguous',
      message: 'Line 3: the date 01/02/2025 is ambiguous. It could be 2025-02-01 or 2025-01-02.',
    });
    await expect(days(['13/02/2025', '02/13/2025'])).rejects.toThrow(
      /Line 2 .* day first. Line 3 .* month first/,
    );
    expect(await days(['01/02/2025'], { dateOrder: 'month-first' })).toEqual(['2025-01-02']);
  });
});
