const ENGLISH = `
  a about above after again against all also am an and any are as at be because been before being below between
  both but by can cannot could did do does doing done down during each either else ever few for from further had
  has have having he her here hers herself him himself his how i if in into is it its itself just many may me might
  more most much must my myself no nor not now of off on once only onto or other our ours ourselves out over own
  please remind same shall she should so some such tell than that the their theirs them themselves then there these they this
  those through to too under until up upon us very was we were what when where whether which while who whom whose
  why will with would you your yours yourself yourselves`;

/** A text's language is not known, so none of these is also a common English noun or verb. */
const EUROPEAN = `
  el la los las un una uno es esta de del en que cual como donde cuando quien mi mis tu su por para y
  le les une est sont des du et quel quelle quoi qui ou je ma mes il elle dans pour avec ce l d j qu
  der das dem ein eine ist sind und wie wo wann wer ich mein meine mit von zu im
  и в на не что как где когда кто это я мой моя у с`;

const ASIAN = `
  在 有 和 也 都 就 很 他 她 它 们 这 那 哪 个 一个 这个 那个 哪个 哪里 哪儿 什么 什麼 怎么 怎么样 多少 谁 请 不 叫
  私 僕 何 でした ですか ください
  내 제 나 저 무엇 무엇입니까 뭐 어디 언제 누구
  ฉัน ผม คุณ ของ คือ เป็น ที่ และ ใน มี อะไร ไหน ครับ ค่ะ`;

/** Words that two texts share without sharing a subject. */
export const STOP_WORDS: ReadonlySet<string> = new Set(`${ENGLISH} ${EUROPEAN} ${ASIAN}`.trim().split(/\s+/));
