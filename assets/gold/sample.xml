<?xml version="1.0" encoding="UTF-8"?>
<!-- Written for spacy-msi. The senses are model-labelled. -->
<Corpus corpusID="sample" title="spacy-msi sample" linguality="multilingual" license="MIT">
  <Document docID="eng" doc="sample" language="eng" title="Ambiguous words">
    <Sentence sid="eng-1" sent="The fisherman sat on the bank of the river.">
      <Word wid="eng-1.0" surface_form="The"/>
      <Word wid="eng-1.1" surface_form="fisherman" lemma="fisherman" upos="NOUN"/>
      <Word wid="eng-1.2" surface_form="sat" lemma="sit" upos="VERB"/>
      <Word wid="eng-1.3" surface_form="on"/>
      <Word wid="eng-1.4" surface_form="the"/>
      <Word wid="eng-1.5" surface_form="bank" lemma="bank" upos="NOUN"/>
      <Word wid="eng-1.6" surface_form="of"/>
      <Word wid="eng-1.7" surface_form="the"/>
      <Word wid="eng-1.8" surface_form="river" lemma="river" upos="NOUN"/>
      <Word wid="eng-1.9" surface_form="."/>
      <Concept cid="eng-1c0" wid="eng-1.1" clemma="fisherman" synset_tag="10093658-n"/>
      <Concept cid="eng-1c1" wid="eng-1.2" clemma="sit" synset_tag="01543123-v"/>
      <Concept cid="eng-1c2" wid="eng-1.5" clemma="bank" synset_tag="09213565-n"/>
      <Concept cid="eng-1c3" wid="eng-1.8" clemma="river" synset_tag="09411430-n"/>
    </Sentence>
    <Sentence sid="eng-2" sent="The bank refused a loan to my sister.">
      <Word wid="eng-2.0" surface_form="The"/>
      <Word wid="eng-2.1" surface_form="bank" lemma="bank" upos="NOUN"/>
      <Word wid="eng-2.2" surface_form="refused" lemma="refuse" upos="VERB"/>
      <Word wid="eng-2.3" surface_form="a"/>
      <Word wid="eng-2.4" surface_form="loan" lemma="loan" upos="NOUN"/>
      <Word wid="eng-2.5" surface_form="to"/>
      <Word wid="eng-2.6" surface_form="my"/>
      <Word wid="eng-2.7" surface_form="sister" lemma="sister" upos="NOUN"/>
      <Word wid="eng-2.8" surface_form="."/>
      <Concept cid="eng-2c0" wid="eng-2.1" clemma="bank" synset_tag="08420278-n"/>
      <Concept cid="eng-2c1" wid="eng-2.2" clemma="refuse" synset_tag="02237338-v"/>
      <Concept cid="eng-2c2" wid="eng-2.4" clemma="loan" synset_tag="13398953-n"/>
      <Concept cid="eng-2c3" wid="eng-2.7" clemma="sister" synset_tag="10602985-n"/>
    </Sentence>
    <Sentence sid="eng-3" sent="A spring came out of the old mattress.">
      <Word wid="eng-3.0" surface_form="A"/>
      <Word wid="eng-3.1" surface_form="spring" lemma="spring" upos="NOUN"/>
      <Word wid="eng-3.2" surface_form="came"/>
      <Word wid="eng-3.3" surface_form="out"/>
      <Word wid="eng-3.4" surface_form="of"/>
      <Word wid="eng-3.5" surface_form="the"/>
      <Word wid="eng-3.6" surface_form="old" lemma="old" upos="ADJ"/>
      <Word wid="eng-3.7" surface_form="mattress" lemma="mattress" upos="NOUN"/>
      <Word wid="eng-3.8" surface_form="."/>
      <Concept cid="eng-3c0" wid="eng-3.1" clemma="spring" synset_tag="04288272-n"/>
      <Concept cid="eng-3c1" wid="eng-3.6" clemma="old" synset_tag="01638438-a"/>
      <Concept cid="eng-3c2" wid="eng-3.7" clemma="mattress" synset_tag="03731164-n"/>
    </Sentence>
    <Sentence sid="eng-4" sent="We drank water from a spring in the mountains.">
      <Word wid="eng-4.0" surface_form="We"/>
      <Word wid="eng-4.1" surface_form="drank" lemma="drink" upos="VERB"/>
      <Word wid="eng-4.2" surface_form="water" lemma="water" upos="NOUN"/>
      <Word wid="eng-4.3" surface_form="from"/>
      <Word wid="eng-4.4" surface_form="a"/>
      <Word wid="eng-4.5" surface_form="spring" lemma="spring" upos="NOUN"/>
      <Word wid="eng-4.6" surface_form="in"/>
      <Word wid="eng-4.7" surface_form="the"/>
      <Word wid="eng-4.8" surface_form="mountains" lemma="mountain" upos="NOUN"/>
      <Word wid="eng-4.9" surface_form="."/>
      <Concept cid="eng-4c0" wid="eng-4.1" clemma="drink" synset_tag="01170052-v"/>
      <Concept cid="eng-4c1" wid="eng-4.2" clemma="water" synset_tag="07935504-n"/>
      <Concept cid="eng-4c2" wid="eng-4.5" clemma="spring" synset_tag="09443453-n"/>
      <Concept cid="eng-4c3" wid="eng-4.8" clemma="mountain" synset_tag="09359803-n"/>
    </Sentence>
    <Sentence sid="eng-5" sent="This plant needs more light.">
      <Word wid="eng-5.0" surface_form="This"/>
      <Word wid="eng-5.1" surface_form="plant" lemma="plant" upos="NOUN"/>
      <Word wid="eng-5.2" surface_form="needs" lemma="need" upos="VERB"/>
      <Word wid="eng-5.3" surface_form="more"/>
      <Word wid="eng-5.4" surface_form="light" lemma="light" upos="NOUN"/>
      <Word wid="eng-5.5" surface_form="."/>
      <Concept cid="eng-5c0" wid="eng-5.1" clemma="plant" synset_tag="00017222-n"/>
      <Concept cid="eng-5c1" wid="eng-5.2" clemma="need" synset_tag="01188725-v"/>
      <Concept cid="eng-5c2" wid="eng-5.4" clemma="light" synset_tag="11473954-n"/>
    </Sentence>
    <Sentence sid="eng-6" sent="She lit the fire with a match.">
      <Word wid="eng-6.0" surface_form="She"/>
      <Word wid="eng-6.1" surface_form="lit" lemma="light" upos="VERB"/>
      <Word wid="eng-6.2" surface_form="the"/>
      <Word wid="eng-6.3" surface_form="fire" lemma="fire" upos="NOUN"/>
      <Word wid="eng-6.4" surface_form="with"/>
      <Word wid="eng-6.5" surface_form="a"/>
      <Word wid="eng-6.6" surface_form="match" lemma="match" upos="NOUN"/>
      <Word wid="eng-6.7" surface_form="."/>
      <Concept cid="eng-6c0" wid="eng-6.1" clemma="light" synset_tag="02759614-v"/>
      <Concept cid="eng-6c1" wid="eng-6.3" clemma="fire" synset_tag="13480848-n"/>
      <Concept cid="eng-6c2" wid="eng-6.6" clemma="match" synset_tag="03728437-n"/>
    </Sentence>
    <Sentence sid="eng-7" sent="Our team won the match on Sunday.">
      <Word wid="eng-7.0" surface_form="Our"/>
      <Word wid="eng-7.1" surface_form="team" lemma="team" upos="NOUN"/>
      <Word wid="eng-7.2" surface_form="won" lemma="win" upos="VERB"/>
      <Word wid="eng-7.3" surface_form="the"/>
      <Word wid="eng-7.4" surface_form="match" lemma="match" upos="NOUN"/>
      <Word wid="eng-7.5" surface_form="on"/>
      <Word wid="eng-7.6" surface_form="Sunday" lemma="Sunday" upos="NOUN"/>
      <Word wid="eng-7.7" surface_form="."/>
      <Concept cid="eng-7c0" wid="eng-7.1" clemma="team" synset_tag="08208560-n"/>
      <Concept cid="eng-7c1" wid="eng-7.2" clemma="win" synset_tag="01100145-v"/>
      <Concept cid="eng-7c2" wid="eng-7.4" clemma="match" synset_tag="07470671-n"/>
      <Concept cid="eng-7c3" wid="eng-7.6" clemma="Sunday" synset_tag="15163797-n"/>
    </Sentence>
    <Sentence sid="eng-8" sent="Your book is on the table in the kitchen.">
      <Word wid="eng-8.0" surface_form="Your"/>
      <Word wid="eng-8.1" surface_form="book" lemma="book" upos="NOUN"/>
      <Word wid="eng-8.2" surface_form="is"/>
      <Word wid="eng-8.3" surface_form="on"/>
      <Word wid="eng-8.4" surface_form="the"/>
      <Word wid="eng-8.5" surface_form="table" lemma="table" upos="NOUN"/>
      <Word wid="eng-8.6" surface_form="in"/>
      <Word wid="eng-8.7" surface_form="the"/>
      <Word wid="eng-8.8" surface_form="kitchen" lemma="kitchen" upos="NOUN"/>
      <Word wid="eng-8.9" surface_form="."/>
      <Concept cid="eng-8c0" wid="eng-8.1" clemma="book" synset_tag="02870092-n"/>
      <Concept cid="eng-8c1" wid="eng-8.5" clemma="table" synset_tag="04379243-n"/>
      <Concept cid="eng-8c2" wid="eng-8.8" clemma="kitchen" synset_tag="03619890-n"/>
    </Sentence>
    <Sentence sid="eng-9" sent="Bats sleep in the cave during the day.">
      <Word wid="eng-9.0" surface_form="Bats" lemma="bat" upos="NOUN"/>
      <Word wid="eng-9.1" surface_form="sleep" lemma="sleep" upos="VERB"/>
      <Word wid="eng-9.2" surface_form="in"/>
      <Word wid="eng-9.3" surface_form="the"/>
      <Word wid="eng-9.4" surface_form="cave" lemma="cave" upos="NOUN"/>
      <Word wid="eng-9.5" surface_form="during"/>
      <Word wid="eng-9.6" surface_form="the"/>
      <Word wid="eng-9.7" surface_form="day" lemma="day" upos="NOUN"/>
      <Word wid="eng-9.8" surface_form="."/>
      <Concept cid="eng-9c0" wid="eng-9.0" clemma="bat" synset_tag="02139199-n"/>
      <Concept cid="eng-9c1" wid="eng-9.1" clemma="sleep" synset_tag="00014742-v"/>
      <Concept cid="eng-9c2" wid="eng-9.4" clemma="cave" synset_tag="09238926-n"/>
      <Concept cid="eng-9c3" wid="eng-9.7" clemma="day" synset_tag="15164957-n"/>
    </Sentence>
    <Sentence sid="eng-10" sent="The judge reduced the sentence of the thief.">
      <Word wid="eng-10.0" surface_form="The"/>
      <Word wid="eng-10.1" surface_form="judge" lemma="judge" upos="NOUN"/>
      <Word wid="eng-10.2" surface_form="reduced" lemma="reduce" upos="VERB"/>
      <Word wid="eng-10.3" surface_form="the"/>
      <Word wid="eng-10.4" surface_form="sentence" lemma="sentence" upos="NOUN"/>
      <Word wid="eng-10.5" surface_form="of"/>
      <Word wid="eng-10.6" surface_form="the"/>
      <Word wid="eng-10.7" surface_form="thief" lemma="thief" upos="NOUN"/>
      <Word wid="eng-10.8" surface_form="."/>
      <Concept cid="eng-10c0" wid="eng-10.1" clemma="judge" synset_tag="10225219-n"/>
      <Concept cid="eng-10c1" wid="eng-10.2" clemma="reduce" synset_tag="00429060-v"/>
      <Concept cid="eng-10c2" wid="eng-10.4" clemma="sentence" synset_tag="15224692-n"/>
      <Concept cid="eng-10c3" wid="eng-10.7" clemma="thief" synset_tag="10707804-n"/>
    </Sentence>
    <Sentence sid="eng-11" sent="The children learn the letters of the alphabet.">
      <Word wid="eng-11.0" surface_form="The"/>
      <Word wid="eng-11.1" surface_form="children" lemma="child" upos="NOUN"/>
      <Word wid="eng-11.2" surface_form="learn" lemma="learn" upos="VERB"/>
      <Word wid="eng-11.3" surface_form="the"/>
      <Word wid="eng-11.4" surface_form="letters" lemma="letter" upos="NOUN"/>
      <Word wid="eng-11.5" surface_form="of"/>
      <Word wid="eng-11.6" surface_form="the"/>
      <Word wid="eng-11.7" surface_form="alphabet" lemma="alphabet" upos="NOUN"/>
      <Word wid="eng-11.8" surface_form="."/>
      <Concept cid="eng-11c0" wid="eng-11.1" clemma="child" synset_tag="09917593-n"/>
      <Concept cid="eng-11c1" wid="eng-11.2" clemma="learn" synset_tag="00597915-v"/>
      <Concept cid="eng-11c2" wid="eng-11.4" clemma="letter" synset_tag="06828818-n"/>
      <Concept cid="eng-11c3" wid="eng-11.7" clemma="alphabet" synset_tag="06497459-n"/>
    </Sentence>
    <Sentence sid="eng-12" sent="Her brother plays the organ in the church.">
      <Word wid="eng-12.0" surface_form="Her"/>
      <Word wid="eng-12.1" surface_form="brother" lemma="brother" upos="NOUN"/>
      <Word wid="eng-12.2" surface_form="plays" lemma="play" upos="VERB"/>
      <Word wid="eng-12.3" surface_form="the"/>
      <Word wid="eng-12.4" surface_form="organ" lemma="organ" upos="NOUN"/>
      <Word wid="eng-12.5" surface_form="in"/>
      <Word wid="eng-12.6" surface_form="the"/>
      <Word wid="eng-12.7" surface_form="church" lemma="church" upos="NOUN"/>
      <Word wid="eng-12.8" surface_form="."/>
      <Concept cid="eng-12c0" wid="eng-12.1" clemma="brother" synset_tag="09876454-n"/>
      <Concept cid="eng-12c1" wid="eng-12.2" clemma="play" synset_tag="01726172-v"/>
      <Concept cid="eng-12c2" wid="eng-12.4" clemma="organ" synset_tag="03854065-n"/>
      <Concept cid="eng-12c3" wid="eng-12.7" clemma="church" synset_tag="03028079-n"/>
    </Sentence>
    <Sentence sid="eng-13" sent="The seal ate a fish.">
      <Word wid="eng-13.0" surface_form="The"/>
      <Word wid="eng-13.1" surface_form="seal" lemma="seal" upos="NOUN"/>
      <Word wid="eng-13.2" surface_form="ate" lemma="eat" upos="VERB"/>
      <Word wid="eng-13.3" surface_form="a"/>
      <Word wid="eng-13.4" surface_form="fish" lemma="fish" upos="NOUN"/>
      <Word wid="eng-13.5" surface_form="."/>
      <Concept cid="eng-13c0" wid="eng-13.1" clemma="seal" synset_tag="02076196-n"/>
      <Concept cid="eng-13c1" wid="eng-13.2" clemma="eat" synset_tag="01179865-v"/>
      <Concept cid="eng-13c2" wid="eng-13.4" clemma="fish" synset_tag="02512053-n"/>
    </Sentence>
    <Sentence sid="eng-14" sent="He drove a nail into the wall with a hammer.">
      <Word wid="eng-14.0" surface_form="He"/>
      <Word wid="eng-14.1" surface_form="drove"/>
      <Word wid="eng-14.2" surface_form="a"/>
      <Word wid="eng-14.3" surface_form="nail" lemma="nail" upos="NOUN"/>
      <Word wid="eng-14.4" surface_form="into"/>
      <Word wid="eng-14.5" surface_form="the"/>
      <Word wid="eng-14.6" surface_form="wall" lemma="wall" upos="NOUN"/>
      <Word wid="eng-14.7" surface_form="with"/>
      <Word wid="eng-14.8" surface_form="a"/>
      <Word wid="eng-14.9" surface_form="hammer" lemma="hammer" upos="NOUN"/>
      <Word wid="eng-14.10" surface_form="."/>
      <Concept cid="eng-14c0" wid="eng-14.3" clemma="nail" synset_tag="03804744-n"/>
      <Concept cid="eng-14c1" wid="eng-14.6" clemma="wall" synset_tag="04546855-n"/>
      <Concept cid="eng-14c2" wid="eng-14.9" clemma="hammer" synset_tag="03481172-n"/>
    </Sentence>
    <Sentence sid="eng-15" sent="The suitcase is light because it is empty.">
      <Word wid="eng-15.0" surface_form="The"/>
      <Word wid="eng-15.1" surface_form="suitcase" lemma="suitcase" upos="NOUN"/>
      <Word wid="eng-15.2" surface_form="is"/>
      <Word wid="eng-15.3" surface_form="light" lemma="light" upos="ADJ"/>
      <Word wid="eng-15.4" surface_form="because"/>
      <Word wid="eng-15.5" surface_form="it"/>
      <Word wid="eng-15.6" surface_form="is"/>
      <Word wid="eng-15.7" surface_form="empty" lemma="empty" upos="ADJ"/>
      <Word wid="eng-15.8" surface_form="."/>
      <Concept cid="eng-15c0" wid="eng-15.1" clemma="suitcase" synset_tag="02773838-n"/>
      <Concept cid="eng-15c1" wid="eng-15.3" clemma="light" synset_tag="01186408-a"/>
      <Concept cid="eng-15c2" wid="eng-15.7" clemma="empty" synset_tag="01086545-a"/>
    </Sentence>
    <Sentence sid="eng-16" sent="The plane took off before the storm.">
      <Word wid="eng-16.0" surface_form="The"/>
      <Word wid="eng-16.1" surface_form="plane" lemma="plane" upos="NOUN"/>
      <Word wid="eng-16.2" surface_form="took"/>
      <Word wid="eng-16.3" surface_form="off"/>
      <Word wid="eng-16.4" surface_form="before"/>
      <Word wid="eng-16.5" surface_form="the"/>
      <Word wid="eng-16.6" surface_form="storm" lemma="storm" upos="NOUN"/>
      <Word wid="eng-16.7" surface_form="."/>
      <Concept cid="eng-16c0" wid="eng-16.1" clemma="plane" synset_tag="02691156-n"/>
      <Concept cid="eng-16c1" wid="eng-16.2 eng-16.3" clemma="take off" synset_tag="02014553-v"/>
      <Concept cid="eng-16c2" wid="eng-16.6" clemma="storm" synset_tag="11462526-n"/>
    </Sentence>
  </Document>
  <Document docID="ita" doc="sample" language="ita" title="Ambiguous words">
    <Sentence sid="ita-1" sent="Il pescatore sedeva sulla riva del fiume.">
      <Word wid="ita-1.0" surface_form="Il"/>
      <Word wid="ita-1.1" surface_form="pescatore" lemma="pescatore" upos="NOUN"/>
      <Word wid="ita-1.2" surface_form="sedeva" lemma="sedere" upos="VERB"/>
      <Word wid="ita-1.3" surface_form="sulla"/>
      <Word wid="ita-1.4" surface_form="riva" lemma="riva" upos="NOUN"/>
      <Word wid="ita-1.5" surface_form="del"/>
      <Word wid="ita-1.6" surface_form="fiume" lemma="fiume" upos="NOUN"/>
      <Word wid="ita-1.7" surface_form="."/>
      <Concept cid="ita-1c0" wid="ita-1.1" clemma="pescatore" synset_tag="10093658-n"/>
      <Concept cid="ita-1c1" wid="ita-1.2" clemma="sedere" synset_tag="01543123-v"/>
      <Concept cid="ita-1c2" wid="ita-1.4" clemma="riva" synset_tag="09213565-n"/>
      <Concept cid="ita-1c3" wid="ita-1.6" clemma="fiume" synset_tag="09411430-n"/>
    </Sentence>
    <Sentence sid="ita-2" sent="La banca ha rifiutato un prestito a mia sorella.">
      <Word wid="ita-2.0" surface_form="La"/>
      <Word wid="ita-2.1" surface_form="banca" lemma="banca" upos="NOUN"/>
      <Word wid="ita-2.2" surface_form="ha"/>
      <Word wid="ita-2.3" surface_form="rifiutato" lemma="rifiutare" upos="VERB"/>
      <Word wid="ita-2.4" surface_form="un"/>
      <Word wid="ita-2.5" surface_form="prestito" lemma="prestito" upos="NOUN"/>
      <Word wid="ita-2.6" surface_form="a"/>
      <Word wid="ita-2.7" surface_form="mia"/>
      <Word wid="ita-2.8" surface_form="sorella" lemma="sorella" upos="NOUN"/>
      <Word wid="ita-2.9" surface_form="."/>
      <Concept cid="ita-2c0" wid="ita-2.1" clemma="banca" synset_tag="08420278-n"/>
      <Concept cid="ita-2c1" wid="ita-2.3" clemma="rifiutare" synset_tag="02237338-v"/>
      <Concept cid="ita-2c2" wid="ita-2.5" clemma="prestito" synset_tag="13398953-n"/>
      <Concept cid="ita-2c3" wid="ita-2.8" clemma="sorella" synset_tag="10602985-n"/>
    </Sentence>
    <Sentence sid="ita-3" sent="Una molla è uscita dal vecchio materasso.">
      <Word wid="ita-3.0" surface_form="Una"/>
      <Word wid="ita-3.1" surface_form="molla" lemma="molla" upos="NOUN"/>
      <Word wid="ita-3.2" surface_form="è"/>
      <Word wid="ita-3.3" surface_form="uscita"/>
      <Word wid="ita-3.4" surface_form="dal"/>
      <Word wid="ita-3.5" surface_form="vecchio" lemma="vecchio" upos="ADJ"/>
      <Word wid="ita-3.6" surface_form="materasso" lemma="materasso" upos="NOUN"/>
      <Word wid="ita-3.7" surface_form="."/>
      <Concept cid="ita-3c0" wid="ita-3.1" clemma="molla" synset_tag="04288272-n"/>
      <Concept cid="ita-3c1" wid="ita-3.5" clemma="vecchio" synset_tag="01638438-a"/>
      <Concept cid="ita-3c2" wid="ita-3.6" clemma="materasso" synset_tag="03731164-n"/>
    </Sentence>
    <Sentence sid="ita-4" sent="Abbiamo bevuto acqua da una sorgente in montagna.">
      <Word wid="ita-4.0" surface_form="Abbiamo"/>
      <Word wid="ita-4.1" surface_form="bevuto" lemma="bere" upos="VERB"/>
      <Word wid="ita-4.2" surface_form="acqua" lemma="acqua" upos="NOUN"/>
      <Word wid="ita-4.3" surface_form="da"/>
      <Word wid="ita-4.4" surface_form="una"/>
      <Word wid="ita-4.5" surface_form="sorgente" lemma="sorgente" upos="NOUN"/>
      <Word wid="ita-4.6" surface_form="in"/>
      <Word wid="ita-4.7" surface_form="montagna" lemma="montagna" upos="NOUN"/>
      <Word wid="ita-4.8" surface_form="."/>
      <Concept cid="ita-4c0" wid="ita-4.1" clemma="bere" synset_tag="01170052-v"/>
      <Concept cid="ita-4c1" wid="ita-4.2" clemma="acqua" synset_tag="07935504-n"/>
      <Concept cid="ita-4c2" wid="ita-4.5" clemma="sorgente" synset_tag="09443453-n"/>
      <Concept cid="ita-4c3" wid="ita-4.7" clemma="montagna" synset_tag="09359803-n"/>
    </Sentence>
    <Sentence sid="ita-5" sent="Questa pianta richiede più luce.">
      <Word wid="ita-5.0" surface_form="Questa"/>
      <Word wid="ita-5.1" surface_form="pianta" lemma="pianta" upos="NOUN"/>
      <Word wid="ita-5.2" surface_form="richiede" lemma="richiedere" upos="VERB"/>
      <Word wid="ita-5.3" surface_form="più"/>
      <Word wid="ita-5.4" surface_form="luce" lemma="luce" upos="NOUN"/>
      <Word wid="ita-5.5" surface_form="."/>
      <Concept cid="ita-5c0" wid="ita-5.1" clemma="pianta" synset_tag="00017222-n"/>
      <Concept cid="ita-5c1" wid="ita-5.2" clemma="richiedere" synset_tag="01188725-v"/>
      <Concept cid="ita-5c2" wid="ita-5.4" clemma="luce" synset_tag="11473954-n"/>
    </Sentence>
    <Sentence sid="ita-6" sent="Ha acceso il fuoco con un fiammifero.">
      <Word wid="ita-6.0" surface_form="Ha"/>
      <Word wid="ita-6.1" surface_form="acceso" lemma="accendere" upos="VERB"/>
      <Word wid="ita-6.2" surface_form="il"/>
      <Word wid="ita-6.3" surface_form="fuoco" lemma="fuoco" upos="NOUN"/>
      <Word wid="ita-6.4" surface_form="con"/>
      <Word wid="ita-6.5" surface_form="un"/>
      <Word wid="ita-6.6" surface_form="fiammifero" lemma="fiammifero" upos="NOUN"/>
      <Word wid="ita-6.7" surface_form="."/>
      <Concept cid="ita-6c0" wid="ita-6.1" clemma="accendere" synset_tag="02759614-v"/>
      <Concept cid="ita-6c1" wid="ita-6.3" clemma="fuoco" synset_tag="13480848-n"/>
      <Concept cid="ita-6c2" wid="ita-6.6" clemma="fiammifero" synset_tag="03728437-n"/>
    </Sentence>
    <Sentence sid="ita-7" sent="La nostra squadra ha vinto la partita domenica.">
      <Word wid="ita-7.0" surface_form="La"/>
      <Word wid="ita-7.1" surface_form="nostra"/>
      <Word wid="ita-7.2" surface_form="squadra" lemma="squadra" upos="NOUN"/>
      <Word wid="ita-7.3" surface_form="ha"/>
      <Word wid="ita-7.4" surface_form="vinto" lemma="vincere" upos="VERB"/>
      <Word wid="ita-7.5" surface_form="la"/>
      <Word wid="ita-7.6" surface_form="partita" lemma="partita" upos="NOUN"/>
      <Word wid="ita-7.7" surface_form="domenica" lemma="domenica" upos="NOUN"/>
      <Word wid="ita-7.8" surface_form="."/>
      <Concept cid="ita-7c0" wid="ita-7.2" clemma="squadra" synset_tag="08208560-n"/>
      <Concept cid="ita-7c1" wid="ita-7.4" clemma="vincere" synset_tag="01100145-v"/>
      <Concept cid="ita-7c2" wid="ita-7.6" clemma="partita" synset_tag="07470671-n"/>
      <Concept cid="ita-7c3" wid="ita-7.7" clemma="domenica" synset_tag="15163797-n"/>
    </Sentence>
    <Sentence sid="ita-8" sent="Il tuo libro è sul tavolo in cucina.">
      <Word wid="ita-8.0" surface_form="Il"/>
      <Word wid="ita-8.1" surface_form="tuo"/>
      <Word wid="ita-8.2" surface_form="libro" lemma="libro" upos="NOUN"/>
      <Word wid="ita-8.3" surface_form="è"/>
      <Word wid="ita-8.4" surface_form="sul"/>
      <Word wid="ita-8.5" surface_form="tavolo" lemma="tavolo" upos="NOUN"/>
      <Word wid="ita-8.6" surface_form="in"/>
      <Word wid="ita-8.7" surface_form="cucina" lemma="cucina" upos="NOUN"/>
      <Word wid="ita-8.8" surface_form="."/>
      <Concept cid="ita-8c0" wid="ita-8.2" clemma="libro" synset_tag="02870092-n"/>
      <Concept cid="ita-8c1" wid="ita-8.5" clemma="tavolo" synset_tag="04379243-n"/>
      <Concept cid="ita-8c2" wid="ita-8.7" clemma="cucina" synset_tag="03619890-n"/>
    </Sentence>
    <Sentence sid="ita-9" sent="I pipistrelli dormono nella grotta durante il giorno.">
      <Word wid="ita-9.0" surface_form="I"/>
      <Word wid="ita-9.1" surface_form="pipistrelli" lemma="pipistrello" upos="NOUN"/>
      <Word wid="ita-9.2" surface_form="dormono" lemma="dormire" upos="VERB"/>
      <Word wid="ita-9.3" surface_form="nella"/>
      <Word wid="ita-9.4" surface_form="grotta" lemma="grotta" upos="NOUN"/>
      <Word wid="ita-9.5" surface_form="durante"/>
      <Word wid="ita-9.6" surface_form="il"/>
      <Word wid="ita-9.7" surface_form="giorno" lemma="giorno" upos="NOUN"/>
      <Word wid="ita-9.8" surface_form="."/>
      <Concept cid="ita-9c0" wid="ita-9.1" clemma="pipistrello" synset_tag="02139199-n"/>
      <Concept cid="ita-9c1" wid="ita-9.2" clemma="dormire" synset_tag="00014742-v"/>
      <Concept cid="ita-9c2" wid="ita-9.4" clemma="grotta" synset_tag="09238926-n"/>
      <Concept cid="ita-9c3" wid="ita-9.7" clemma="giorno" synset_tag="15164957-n"/>
    </Sentence>
    <Sentence sid="ita-10" sent="Il giudice ha ridotto la pena del ladro.">
      <Word wid="ita-10.0" surface_form="Il"/>
      <Word wid="ita-10.1" surface_form="giudice" lemma="giudice" upos="NOUN"/>
      <Word wid="ita-10.2" surface_form="ha"/>
      <Word wid="ita-10.3" surface_form="ridotto" lemma="ridurre" upos="VERB"/>
      <Word wid="ita-10.4" surface_form="la"/>
      <Word wid="ita-10.5" surface_form="pena" lemma="pena" upos="NOUN"/>
      <Word wid="ita-10.6" surface_form="del"/>
      <Word wid="ita-10.7" surface_form="ladro" lemma="ladro" upos="NOUN"/>
      <Word wid="ita-10.8" surface_form="."/>
      <Concept cid="ita-10c0" wid="ita-10.1" clemma="giudice" synset_tag="10225219-n"/>
      <Concept cid="ita-10c1" wid="ita-10.3" clemma="ridurre" synset_tag="00429060-v"/>
      <Concept cid="ita-10c2" wid="ita-10.5" clemma="pena" synset_tag="15224692-n"/>
      <Concept cid="ita-10c3" wid="ita-10.7" clemma="ladro" synset_tag="10707804-n"/>
    </Sentence>
    <Sentence sid="ita-11" sent="I bambini imparano le lettere dell'alfabeto.">
      <Word wid="ita-11.0" surface_form="I"/>
      <Word wid="ita-11.1" surface_form="bambini" lemma="bambino" upos="NOUN"/>
      <Word wid="ita-11.2" surface_form="imparano" lemma="imparare" upos="VERB"/>
      <Word wid="ita-11.3" surface_form="le"/>
      <Word wid="ita-11.4" surface_form="lettere" lemma="lettera" upos="NOUN"/>
      <Word wid="ita-11.5" surface_form="dell'"/>
      <Word wid="ita-11.6" surface_form="alfabeto" lemma="alfabeto" upos="NOUN"/>
      <Word wid="ita-11.7" surface_form="."/>
      <Concept cid="ita-11c0" wid="ita-11.1" clemma="bambino" synset_tag="09917593-n"/>
      <Concept cid="ita-11c1" wid="ita-11.2" clemma="imparare" synset_tag="00597915-v"/>
      <Concept cid="ita-11c2" wid="ita-11.4" clemma="lettera" synset_tag="06828818-n"/>
      <Concept cid="ita-11c3" wid="ita-11.6" clemma="alfabeto" synset_tag="06497459-n"/>
    </Sentence>
    <Sentence sid="ita-12" sent="Suo fratello suona l'organo in chiesa.">
      <Word wid="ita-12.0" surface_form="Suo"/>
      <Word wid="ita-12.1" surface_form="fratello" lemma="fratello" upos="NOUN"/>
      <Word wid="ita-12.2" surface_form="suona" lemma="suonare" upos="VERB"/>
      <Word wid="ita-12.3" surface_form="l'"/>
      <Word wid="ita-12.4" surface_form="organo" lemma="organo" upos="NOUN"/>
      <Word wid="ita-12.5" surface_form="in"/>
      <Word wid="ita-12.6" surface_form="chiesa" lemma="chiesa" upos="NOUN"/>
      <Word wid="ita-12.7" surface_form="."/>
      <Concept cid="ita-12c0" wid="ita-12.1" clemma="fratello" synset_tag="09876454-n"/>
      <Concept cid="ita-12c1" wid="ita-12.2" clemma="suonare" synset_tag="01726172-v"/>
      <Concept cid="ita-12c2" wid="ita-12.4" clemma="organo" synset_tag="03854065-n"/>
      <Concept cid="ita-12c3" wid="ita-12.6" clemma="chiesa" synset_tag="03028079-n"/>
    </Sentence>
    <Sentence sid="ita-13" sent="La foca ha mangiato un pesce.">
      <Word wid="ita-13.0" surface_form="La"/>
      <Word wid="ita-13.1" surface_form="foca" lemma="foca" upos="NOUN"/>
      <Word wid="ita-13.2" surface_form="ha"/>
      <Word wid="ita-13.3" surface_form="mangiato" lemma="mangiare" upos="VERB"/>
      <Word wid="ita-13.4" surface_form="un"/>
      <Word wid="ita-13.5" surface_form="pesce" lemma="pesce" upos="NOUN"/>
      <Word wid="ita-13.6" surface_form="."/>
      <Concept cid="ita-13c0" wid="ita-13.1" clemma="foca" synset_tag="02076196-n"/>
      <Concept cid="ita-13c1" wid="ita-13.3" clemma="mangiare" synset_tag="01179865-v"/>
      <Concept cid="ita-13c2" wid="ita-13.5" clemma="pesce" synset_tag="02512053-n"/>
    </Sentence>
    <Sentence sid="ita-14" sent="Ha piantato un chiodo nel muro con un martello.">
      <Word wid="ita-14.0" surface_form="Ha"/>
      <Word wid="ita-14.1" surface_form="piantato"/>
      <Word wid="ita-14.2" surface_form="un"/>
      <Word wid="ita-14.3" surface_form="chiodo" lemma="chiodo" upos="NOUN"/>
      <Word wid="ita-14.4" surface_form="nel"/>
      <Word wid="ita-14.5" surface_form="muro" lemma="muro" upos="NOUN"/>
      <Word wid="ita-14.6" surface_form="con"/>
      <Word wid="ita-14.7" surface_form="un"/>
      <Word wid="ita-14.8" surface_form="martello" lemma="martello" upos="NOUN"/>
      <Word wid="ita-14.9" surface_form="."/>
      <Concept cid="ita-14c0" wid="ita-14.3" clemma="chiodo" synset_tag="03804744-n"/>
      <Concept cid="ita-14c1" wid="ita-14.5" clemma="muro" synset_tag="04546855-n"/>
      <Concept cid="ita-14c2" wid="ita-14.8" clemma="martello" synset_tag="03481172-n"/>
    </Sentence>
    <Sentence sid="ita-15" sent="La valigia è leggera perché è vuota.">
      <Word wid="ita-15.0" surface_form="La"/>
      <Word wid="ita-15.1" surface_form="valigia" lemma="valigia" upos="NOUN"/>
      <Word wid="ita-15.2" surface_form="è"/>
      <Word wid="ita-15.3" surface_form="leggera" lemma="leggero" upos="ADJ"/>
      <Word wid="ita-15.4" surface_form="perché"/>
      <Word wid="ita-15.5" surface_form="è"/>
      <Word wid="ita-15.6" surface_form="vuota" lemma="vuoto" upos="ADJ"/>
      <Word wid="ita-15.7" surface_form="."/>
      <Concept cid="ita-15c0" wid="ita-15.1" clemma="valigia" synset_tag="02773838-n"/>
      <Concept cid="ita-15c1" wid="ita-15.3" clemma="leggero" synset_tag="01186408-a"/>
      <Concept cid="ita-15c2" wid="ita-15.6" clemma="vuoto" synset_tag="01086545-a"/>
    </Sentence>
    <Sentence sid="ita-16" sent="L'aereo è decollato prima della tempesta.">
      <Word wid="ita-16.0" surface_form="L'"/>
      <Word wid="ita-16.1" surface_form="aereo" lemma="aereo" upos="NOUN"/>
      <Word wid="ita-16.2" surface_form="è"/>
      <Word wid="ita-16.3" surface_form="decollato" lemma="decollare" upos="VERB"/>
      <Word wid="ita-16.4" surface_form="prima"/>
      <Word wid="ita-16.5" surface_form="della"/>
      <Word wid="ita-16.6" surface_form="tempesta" lemma="tempesta" upos="NOUN"/>
      <Word wid="ita-16.7" surface_form="."/>
      <Concept cid="ita-16c0" wid="ita-16.1" clemma="aereo" synset_tag="02691156-n"/>
      <Concept cid="ita-16c1" wid="ita-16.3" clemma="decollare" synset_tag="02014553-v"/>
      <Concept cid="ita-16c2" wid="ita-16.6" clemma="tempesta" synset_tag="11462526-n"/>
    </Sentence>
  </Document>
  <Document docID="spa" doc="sample" language="spa" title="Ambiguous words">
    <Sentence sid="spa-1" sent="El pescador estaba sentado en la orilla del río.">
      <Word wid="spa-1.0" surface_form="El"/>
      <Word wid="spa-1.1" surface_form="pescador" lemma="pescador" upos="NOUN"/>
      <Word wid="spa-1.2" surface_form="estaba"/>
      <Word wid="spa-1.3" surface_form="sentado" lemma="sentar" upos="VERB"/>
      <Word wid="spa-1.4" surface_form="en"/>
      <Word wid="spa-1.5" surface_form="la"/>
      <Word wid="spa-1.6" surface_form="orilla" lemma="orilla" upos="NOUN"/>
      <Word wid="spa-1.7" surface_form="del"/>
      <Word wid="spa-1.8" surface_form="río" lemma="río" upos="NOUN"/>
      <Word wid="spa-1.9" surface_form="."/>
      <Concept cid="spa-1c0" wid="spa-1.1" clemma="pescador" synset_tag="10093658-n"/>
      <Concept cid="spa-1c1" wid="spa-1.3" clemma="sentar" synset_tag="01543123-v"/>
      <Concept cid="spa-1c2" wid="spa-1.6" clemma="orilla" synset_tag="09213565-n"/>
      <Concept cid="spa-1c3" wid="spa-1.8" clemma="río" synset_tag="09411430-n"/>
    </Sentence>
    <Sentence sid="spa-2" sent="El banco rechazó un préstamo a mi hermana.">
      <Word wid="spa-2.0" surface_form="El"/>
      <Word wid="spa-2.1" surface_form="banco" lemma="banco" upos="NOUN"/>
      <Word wid="spa-2.2" surface_form="rechazó" lemma="rechazar" upos="VERB"/>
      <Word wid="spa-2.3" surface_form="un"/>
      <Word wid="spa-2.4" surface_form="préstamo" lemma="préstamo" upos="NOUN"/>
      <Word wid="spa-2.5" surface_form="a"/>
      <Word wid="spa-2.6" surface_form="mi"/>
      <Word wid="spa-2.7" surface_form="hermana" lemma="hermana" upos="NOUN"/>
      <Word wid="spa-2.8" surface_form="."/>
      <Concept cid="spa-2c0" wid="spa-2.1" clemma="banco" synset_tag="08420278-n"/>
      <Concept cid="spa-2c1" wid="spa-2.2" clemma="rechazar" synset_tag="02237338-v"/>
      <Concept cid="spa-2c2" wid="spa-2.4" clemma="préstamo" synset_tag="13398953-n"/>
      <Concept cid="spa-2c3" wid="spa-2.7" clemma="hermana" synset_tag="10602985-n"/>
    </Sentence>
    <Sentence sid="spa-3" sent="Un resorte salió del viejo colchón.">
      <Word wid="spa-3.0" surface_form="Un"/>
      <Word wid="spa-3.1" surface_form="resorte" lemma="resorte" upos="NOUN"/>
      <Word wid="spa-3.2" surface_form="salió"/>
      <Word wid="spa-3.3" surface_form="del"/>
      <Word wid="spa-3.4" surface_form="viejo" lemma="viejo" upos="ADJ"/>
      <Word wid="spa-3.5" surface_form="colchón" lemma="colchón" upos="NOUN"/>
      <Word wid="spa-3.6" surface_form="."/>
      <Concept cid="spa-3c0" wid="spa-3.1" clemma="resorte" synset_tag="04288272-n"/>
      <Concept cid="spa-3c1" wid="spa-3.4" clemma="viejo" synset_tag="01638438-a"/>
      <Concept cid="spa-3c2" wid="spa-3.5" clemma="colchón" synset_tag="03731164-n"/>
    </Sentence>
    <Sentence sid="spa-4" sent="Bebimos agua de un manantial en la montaña.">
      <Word wid="spa-4.0" surface_form="Bebimos" lemma="beber" upos="VERB"/>
      <Word wid="spa-4.1" surface_form="agua" lemma="agua" upos="NOUN"/>
      <Word wid="spa-4.2" surface_form="de"/>
      <Word wid="spa-4.3" surface_form="un"/>
      <Word wid="spa-4.4" surface_form="manantial" lemma="manantial" upos="NOUN"/>
      <Word wid="spa-4.5" surface_form="en"/>
      <Word wid="spa-4.6" surface_form="la"/>
      <Word wid="spa-4.7" surface_form="montaña" lemma="montaña" upos="NOUN"/>
      <Word wid="spa-4.8" surface_form="."/>
      <Concept cid="spa-4c0" wid="spa-4.0" clemma="beber" synset_tag="01170052-v"/>
      <Concept cid="spa-4c1" wid="spa-4.1" clemma="agua" synset_tag="07935504-n"/>
      <Concept cid="spa-4c2" wid="spa-4.4" clemma="manantial" synset_tag="09443453-n"/>
      <Concept cid="spa-4c3" wid="spa-4.7" clemma="montaña" synset_tag="09359803-n"/>
    </Sentence>
    <Sentence sid="spa-5" sent="Esta planta necesita más luz.">
      <Word wid="spa-5.0" surface_form="Esta"/>
      <Word wid="spa-5.1" surface_form="planta" lemma="planta" upos="NOUN"/>
      <Word wid="spa-5.2" surface_form="necesita" lemma="necesitar" upos="VERB"/>
      <Word wid="spa-5.3" surface_form="más"/>
      <Word wid="spa-5.4" surface_form="luz" lemma="luz" upos="NOUN"/>
      <Word wid="spa-5.5" surface_form="."/>
      <Concept cid="spa-5c0" wid="spa-5.1" clemma="planta" synset_tag="00017222-n"/>
      <Concept cid="spa-5c1" wid="spa-5.2" clemma="necesitar" synset_tag="01188725-v"/>
      <Concept cid="spa-5c2" wid="spa-5.4" clemma="luz" synset_tag="11473954-n"/>
    </Sentence>
    <Sentence sid="spa-6" sent="Encendió el fuego con una cerilla.">
      <Word wid="spa-6.0" surface_form="Encendió" lemma="encender" upos="VERB"/>
      <Word wid="spa-6.1" surface_form="el"/>
      <Word wid="spa-6.2" surface_form="fuego" lemma="fuego" upos="NOUN"/>
      <Word wid="spa-6.3" surface_form="con"/>
      <Word wid="spa-6.4" surface_form="una"/>
      <Word wid="spa-6.5" surface_form="cerilla" lemma="cerilla" upos="NOUN"/>
      <Word wid="spa-6.6" surface_form="."/>
      <Concept cid="spa-6c0" wid="spa-6.0" clemma="encender" synset_tag="02759614-v"/>
      <Concept cid="spa-6c1" wid="spa-6.2" clemma="fuego" synset_tag="13480848-n"/>
      <Concept cid="spa-6c2" wid="spa-6.5" clemma="cerilla" synset_tag="03728437-n"/>
    </Sentence>
    <Sentence sid="spa-7" sent="Nuestro equipo ganó el partido el domingo.">
      <Word wid="spa-7.0" surface_form="Nuestro"/>
      <Word wid="spa-7.1" surface_form="equipo" lemma="equipo" upos="NOUN"/>
      <Word wid="spa-7.2" surface_form="ganó" lemma="ganar" upos="VERB"/>
      <Word wid="spa-7.3" surface_form="el"/>
      <Word wid="spa-7.4" surface_form="partido" lemma="partido" upos="NOUN"/>
      <Word wid="spa-7.5" surface_form="el"/>
      <Word wid="spa-7.6" surface_form="domingo" lemma="domingo" upos="NOUN"/>
      <Word wid="spa-7.7" surface_form="."/>
      <Concept cid="spa-7c0" wid="spa-7.1" clemma="equipo" synset_tag="08208560-n"/>
      <Concept cid="spa-7c1" wid="spa-7.2" clemma="ganar" synset_tag="01100145-v"/>
      <Concept cid="spa-7c2" wid="spa-7.4" clemma="partido" synset_tag="07470671-n"/>
      <Concept cid="spa-7c3" wid="spa-7.6" clemma="domingo" synset_tag="15163797-n"/>
    </Sentence>
    <Sentence sid="spa-8" sent="Tu libro está sobre la mesa de la cocina.">
      <Word wid="spa-8.0" surface_form="Tu"/>
      <Word wid="spa-8.1" surface_form="libro" lemma="libro" upos="NOUN"/>
      <Word wid="spa-8.2" surface_form="está"/>
      <Word wid="spa-8.3" surface_form="sobre"/>
      <Word wid="spa-8.4" surface_form="la"/>
      <Word wid="spa-8.5" surface_form="mesa" lemma="mesa" upos="NOUN"/>
      <Word wid="spa-8.6" surface_form="de"/>
      <Word wid="spa-8.7" surface_form="la"/>
      <Word wid="spa-8.8" surface_form="cocina" lemma="cocina" upos="NOUN"/>
      <Word wid="spa-8.9" surface_form="."/>
      <Concept cid="spa-8c0" wid="spa-8.1" clemma="libro" synset_tag="02870092-n"/>
      <Concept cid="spa-8c1" wid="spa-8.5" clemma="mesa" synset_tag="04379243-n"/>
      <Concept cid="spa-8c2" wid="spa-8.8" clemma="cocina" synset_tag="03619890-n"/>
    </Sentence>
    <Sentence sid="spa-9" sent="Los murciélagos duermen en la cueva durante el día.">
      <Word wid="spa-9.0" surface_form="Los"/>
      <Word wid="spa-9.1" surface_form="murciélagos" lemma="murciélago" upos="NOUN"/>
      <Word wid="spa-9.2" surface_form="duermen" lemma="dormir" upos="VERB"/>
      <Word wid="spa-9.3" surface_form="en"/>
      <Word wid="spa-9.4" surface_form="la"/>
      <Word wid="spa-9.5" surface_form="cueva" lemma="cueva" upos="NOUN"/>
      <Word wid="spa-9.6" surface_form="durante"/>
      <Word wid="spa-9.7" surface_form="el"/>
      <Word wid="spa-9.8" surface_form="día" lemma="día" upos="NOUN"/>
      <Word wid="spa-9.9" surface_form="."/>
      <Concept cid="spa-9c0" wid="spa-9.1" clemma="murciélago" synset_tag="02139199-n"/>
      <Concept cid="spa-9c1" wid="spa-9.2" clemma="dormir" synset_tag="00014742-v"/>
      <Concept cid="spa-9c2" wid="spa-9.5" clemma="cueva" synset_tag="09238926-n"/>
      <Concept cid="spa-9c3" wid="spa-9.8" clemma="día" synset_tag="15164957-n"/>
    </Sentence>
    <Sentence sid="spa-10" sent="El juez redujo la condena del ladrón.">
      <Word wid="spa-10.0" surface_form="El"/>
      <Word wid="spa-10.1" surface_form="juez" lemma="juez" upos="NOUN"/>
      <Word wid="spa-10.2" surface_form="redujo" lemma="reducir" upos="VERB"/>
      <Word wid="spa-10.3" surface_form="la"/>
      <Word wid="spa-10.4" surface_form="condena" lemma="condena" upos="NOUN"/>
      <Word wid="spa-10.5" surface_form="del"/>
      <Word wid="spa-10.6" surface_form="ladrón" lemma="ladrón" upos="NOUN"/>
      <Word wid="spa-10.7" surface_form="."/>
      <Concept cid="spa-10c0" wid="spa-10.1" clemma="juez" synset_tag="10225219-n"/>
      <Concept cid="spa-10c1" wid="spa-10.2" clemma="reducir" synset_tag="00429060-v"/>
      <Concept cid="spa-10c2" wid="spa-10.4" clemma="condena" synset_tag="15224692-n"/>
      <Concept cid="spa-10c3" wid="spa-10.6" clemma="ladrón" synset_tag="10707804-n"/>
    </Sentence>
    <Sentence sid="spa-11" sent="Los niños aprenden las letras del alfabeto.">
      <Word wid="spa-11.0" surface_form="Los"/>
      <Word wid="spa-11.1" surface_form="niños" lemma="niño" upos="NOUN"/>
      <Word wid="spa-11.2" surface_form="aprenden" lemma="aprender" upos="VERB"/>
      <Word wid="spa-11.3" surface_form="las"/>
      <Word wid="spa-11.4" surface_form="letras" lemma="letra" upos="NOUN"/>
      <Word wid="spa-11.5" surface_form="del"/>
      <Word wid="spa-11.6" surface_form="alfabeto" lemma="alfabeto" upos="NOUN"/>
      <Word wid="spa-11.7" surface_form="."/>
      <Concept cid="spa-11c0" wid="spa-11.1" clemma="niño" synset_tag="09917593-n"/>
      <Concept cid="spa-11c1" wid="spa-11.2" clemma="aprender" synset_tag="00597915-v"/>
      <Concept cid="spa-11c2" wid="spa-11.4" clemma="letra" synset_tag="06828818-n"/>
      <Concept cid="spa-11c3" wid="spa-11.6" clemma="alfabeto" synset_tag="06497459-n"/>
    </Sentence>
    <Sentence sid="spa-12" sent="Su hermano toca el órgano en la iglesia.">
      <Word wid="spa-12.0" surface_form="Su"/>
      <Word wid="spa-12.1" surface_form="hermano" lemma="hermano" upos="NOUN"/>
      <Word wid="spa-12.2" surface_form="toca" lemma="tocar" upos="VERB"/>
      <Word wid="spa-12.3" surface_form="el"/>
      <Word wid="spa-12.4" surface_form="órgano" lemma="órgano" upos="NOUN"/>
      <Word wid="spa-12.5" surface_form="en"/>
      <Word wid="spa-12.6" surface_form="la"/>
      <Word wid="spa-12.7" surface_form="iglesia" lemma="iglesia" upos="NOUN"/>
      <Word wid="spa-12.8" surface_form="."/>
      <Concept cid="spa-12c0" wid="spa-12.1" clemma="hermano" synset_tag="09876454-n"/>
      <Concept cid="spa-12c1" wid="spa-12.2" clemma="tocar" synset_tag="01726172-v"/>
      <Concept cid="spa-12c2" wid="spa-12.4" clemma="órgano" synset_tag="03854065-n"/>
      <Concept cid="spa-12c3" wid="spa-12.7" clemma="iglesia" synset_tag="03028079-n"/>
    </Sentence>
    <Sentence sid="spa-13" sent="La foca comió un pez.">
      <Word wid="spa-13.0" surface_form="La"/>
      <Word wid="spa-13.1" surface_form="foca" lemma="foca" upos="NOUN"/>
      <Word wid="spa-13.2" surface_form="comió" lemma="comer" upos="VERB"/>
      <Word wid="spa-13.3" surface_form="un"/>
      <Word wid="spa-13.4" surface_form="pez" lemma="pez" upos="NOUN"/>
      <Word wid="spa-13.5" surface_form="."/>
      <Concept cid="spa-13c0" wid="spa-13.1" clemma="foca" synset_tag="02076196-n"/>
      <Concept cid="spa-13c1" wid="spa-13.2" clemma="comer" synset_tag="01179865-v"/>
      <Concept cid="spa-13c2" wid="spa-13.4" clemma="pez" synset_tag="02512053-n"/>
    </Sentence>
    <Sentence sid="spa-14" sent="Puso un clavo en la pared con un martillo.">
      <Word wid="spa-14.0" surface_form="Puso"/>
      <Word wid="spa-14.1" surface_form="un"/>
      <Word wid="spa-14.2" surface_form="clavo" lemma="clavo" upos="NOUN"/>
      <Word wid="spa-14.3" surface_form="en"/>
      <Word wid="spa-14.4" surface_form="la"/>
      <Word wid="spa-14.5" surface_form="pared" lemma="pared" upos="NOUN"/>
      <Word wid="spa-14.6" surface_form="con"/>
      <Word wid="spa-14.7" surface_form="un"/>
      <Word wid="spa-14.8" surface_form="martillo" lemma="martillo" upos="NOUN"/>
      <Word wid="spa-14.9" surface_form="."/>
      <Concept cid="spa-14c0" wid="spa-14.2" clemma="clavo" synset_tag="03804744-n"/>
      <Concept cid="spa-14c1" wid="spa-14.5" clemma="pared" synset_tag="04546855-n"/>
      <Concept cid="spa-14c2" wid="spa-14.8" clemma="martillo" synset_tag="03481172-n"/>
    </Sentence>
    <Sentence sid="spa-15" sent="La maleta es ligera porque está vacía.">
      <Word wid="spa-15.0" surface_form="La"/>
      <Word wid="spa-15.1" surface_form="maleta" lemma="maleta" upos="NOUN"/>
      <Word wid="spa-15.2" surface_form="es"/>
      <Word wid="spa-15.3" surface_form="ligera" lemma="ligero" upos="ADJ"/>
      <Word wid="spa-15.4" surface_form="porque"/>
      <Word wid="spa-15.5" surface_form="está"/>
      <Word wid="spa-15.6" surface_form="vacía" lemma="vacío" upos="ADJ"/>
      <Word wid="spa-15.7" surface_form="."/>
      <Concept cid="spa-15c0" wid="spa-15.1" clemma="maleta" synset_tag="02773838-n"/>
      <Concept cid="spa-15c1" wid="spa-15.3" clemma="ligero" synset_tag="01186408-a"/>
      <Concept cid="spa-15c2" wid="spa-15.6" clemma="vacío" synset_tag="01086545-a"/>
    </Sentence>
    <Sentence sid="spa-16" sent="El avión despegó antes de la tormenta.">
      <Word wid="spa-16.0" surface_form="El"/>
      <Word wid="spa-16.1" surface_form="avión" lemma="avión" upos="NOUN"/>
      <Word wid="spa-16.2" surface_form="despegó" lemma="despegar" upos="VERB"/>
      <Word wid="spa-16.3" surface_form="antes"/>
      <Word wid="spa-16.4" surface_form="de"/>
      <Word wid="spa-16.5" surface_form="la"/>
      <Word wid="spa-16.6" surface_form="tormenta" lemma="tormenta" upos="NOUN"/>
      <Word wid="spa-16.7" surface_form="."/>
      <Concept cid="spa-16c0" wid="spa-16.1" clemma="avión" synset_tag="02691156-n"/>
      <Concept cid="spa-16c1" wid="spa-16.2" clemma="despegar" synset_tag="02014553-v"/>
      <Concept cid="spa-16c2" wid="spa-16.6" clemma="tormenta" synset_tag="11462526-n"/>
    </Sentence>
  </Document>
  <Document docID="fra" doc="sample" language="fra" title="Ambiguous words">
    <Sentence sid="fra-1" sent="Le pêcheur était assis sur la rive du fleuve.">
      <Word wid="fra-1.0" surface_form="Le"/>
      <Word wid="fra-1.1" surface_form="pêcheur" lemma="pêcheur" upos="NOUN"/>
      <Word wid="fra-1.2" surface_form="était"/>
      <Word wid="fra-1.3" surface_form="assis" lemma="asseoir" upos="VERB"/>
      <Word wid="fra-1.4" surface_form="sur"/>
      <Word wid="fra-1.5" surface_form="la"/>
      <Word wid="fra-1.6" surface_form="rive" lemma="rive" upos="NOUN"/>
      <Word wid="fra-1.7" surface_form="du"/>
      <Word wid="fra-1.8" surface_form="fleuve" lemma="fleuve" upos="NOUN"/>
      <Word wid="fra-1.9" surface_form="."/>
      <Concept cid="fra-1c0" wid="fra-1.1" clemma="pêcheur" synset_tag="10093658-n"/>
      <Concept cid="fra-1c1" wid="fra-1.3" clemma="asseoir" synset_tag="01543123-v"/>
      <Concept cid="fra-1c2" wid="fra-1.6" clemma="rive" synset_tag="09213565-n"/>
      <Concept cid="fra-1c3" wid="fra-1.8" clemma="fleuve" synset_tag="09411430-n"/>
    </Sentence>
    <Sentence sid="fra-2" sent="La banque a refusé un prêt à ma sœur.">
      <Word wid="fra-2.0" surface_form="La"/>
      <Word wid="fra-2.1" surface_form="banque" lemma="banque" upos="NOUN"/>
      <Word wid="fra-2.2" surface_form="a"/>
      <Word wid="fra-2.3" surface_form="refusé" lemma="refuser" upos="VERB"/>
      <Word wid="fra-2.4" surface_form="un"/>
      <Word wid="fra-2.5" surface_form="prêt" lemma="prêt" upos="NOUN"/>
      <Word wid="fra-2.6" surface_form="à"/>
      <Word wid="fra-2.7" surface_form="ma"/>
      <Word wid="fra-2.8" surface_form="sœur" lemma="sœur" upos="NOUN"/>
      <Word wid="fra-2.9" surface_form="."/>
      <Concept cid="fra-2c0" wid="fra-2.1" clemma="banque" synset_tag="08420278-n"/>
      <Concept cid="fra-2c1" wid="fra-2.3" clemma="refuser" synset_tag="02237338-v"/>
      <Concept cid="fra-2c2" wid="fra-2.5" clemma="prêt" synset_tag="13398953-n"/>
      <Concept cid="fra-2c3" wid="fra-2.8" clemma="sœur" synset_tag="10602985-n"/>
    </Sentence>
    <Sentence sid="fra-3" sent="Un ressort est sorti du vieux matelas.">
      <Word wid="fra-3.0" surface_form="Un"/>
      <Word wid="fra-3.1" surface_form="ressort" lemma="ressort" upos="NOUN"/>
      <Word wid="fra-3.2" surface_form="est"/>
      <Word wid="fra-3.3" surface_form="sorti"/>
      <Word wid="fra-3.4" surface_form="du"/>
      <Word wid="fra-3.5" surface_form="vieux" lemma="vieux" upos="ADJ"/>
      <Word wid="fra-3.6" surface_form="matelas" lemma="matelas" upos="NOUN"/>
      <Word wid="fra-3.7" surface_form="."/>
      <Concept cid="fra-3c0" wid="fra-3.1" clemma="ressort" synset_tag="04288272-n"/>
      <Concept cid="fra-3c1" wid="fra-3.5" clemma="vieux" synset_tag="01638438-a"/>
      <Concept cid="fra-3c2" wid="fra-3.6" clemma="matelas" synset_tag="03731164-n"/>
    </Sentence>
    <Sentence sid="fra-4" sent="Nous avons bu l'eau d'une source dans la montagne.">
      <Word wid="fra-4.0" surface_form="Nous"/>
      <Word wid="fra-4.1" surface_form="avons"/>
      <Word wid="fra-4.2" surface_form="bu" lemma="boire" upos="VERB"/>
      <Word wid="fra-4.3" surface_form="l'"/>
      <Word wid="fra-4.4" surface_form="eau" lemma="eau" upos="NOUN"/>
      <Word wid="fra-4.5" surface_form="d'"/>
      <Word wid="fra-4.6" surface_form="une"/>
      <Word wid="fra-4.7" surface_form="source" lemma="source" upos="NOUN"/>
      <Word wid="fra-4.8" surface_form="dans"/>
      <Word wid="fra-4.9" surface_form="la"/>
      <Word wid="fra-4.10" surface_form="montagne" lemma="montagne" upos="NOUN"/>
      <Word wid="fra-4.11" surface_form="."/>
      <Concept cid="fra-4c0" wid="fra-4.2" clemma="boire" synset_tag="01170052-v"/>
      <Concept cid="fra-4c1" wid="fra-4.4" clemma="eau" synset_tag="07935504-n"/>
      <Concept cid="fra-4c2" wid="fra-4.7" clemma="source" synset_tag="09443453-n"/>
      <Concept cid="fra-4c3" wid="fra-4.10" clemma="montagne" synset_tag="09359803-n"/>
    </Sentence>
    <Sentence sid="fra-5" sent="Cette plante demande plus de lumière.">
      <Word wid="fra-5.0" surface_form="Cette"/>
      <Word wid="fra-5.1" surface_form="plante" lemma="plante" upos="NOUN"/>
      <Word wid="fra-5.2" surface_form="demande" lemma="demander" upos="VERB"/>
      <Word wid="fra-5.3" surface_form="plus"/>
      <Word wid="fra-5.4" surface_form="de"/>
      <Word wid="fra-5.5" surface_form="lumière" lemma="lumière" upos="NOUN"/>
      <Word wid="fra-5.6" surface_form="."/>
      <Concept cid="fra-5c0" wid="fra-5.1" clemma="plante" synset_tag="00017222-n"/>
      <Concept cid="fra-5c1" wid="fra-5.2" clemma="demander" synset_tag="01188725-v"/>
      <Concept cid="fra-5c2" wid="fra-5.5" clemma="lumière" synset_tag="11473954-n"/>
    </Sentence>
    <Sentence sid="fra-6" sent="Elle a allumé le feu avec une allumette.">
      <Word wid="fra-6.0" surface_form="Elle"/>
      <Word wid="fra-6.1" surface_form="a"/>
      <Word wid="fra-6.2" surface_form="allumé" lemma="allumer" upos="VERB"/>
      <Word wid="fra-6.3" surface_form="le"/>
      <Word wid="fra-6.4" surface_form="feu" lemma="feu" upos="NOUN"/>
      <Word wid="fra-6.5" surface_form="avec"/>
      <Word wid="fra-6.6" surface_form="une"/>
      <Word wid="fra-6.7" surface_form="allumette" lemma="allumette" upos="NOUN"/>
      <Word wid="fra-6.8" surface_form="."/>
      <Concept cid="fra-6c0" wid="fra-6.2" clemma="allumer" synset_tag="02759614-v"/>
      <Concept cid="fra-6c1" wid="fra-6.4" clemma="feu" synset_tag="13480848-n"/>
      <Concept cid="fra-6c2" wid="fra-6.7" clemma="allumette" synset_tag="03728437-n"/>
    </Sentence>
    <Sentence sid="fra-7" sent="Notre équipe a gagné le match dimanche.">
      <Word wid="fra-7.0" surface_form="Notre"/>
      <Word wid="fra-7.1" surface_form="équipe" lemma="équipe" upos="NOUN"/>
      <Word wid="fra-7.2" surface_form="a"/>
      <Word wid="fra-7.3" surface_form="gagné" lemma="gagner" upos="VERB"/>
      <Word wid="fra-7.4" surface_form="le"/>
      <Word wid="fra-7.5" surface_form="match" lemma="match" upos="NOUN"/>
      <Word wid="fra-7.6" surface_form="dimanche" lemma="dimanche" upos="NOUN"/>
      <Word wid="fra-7.7" surface_form="."/>
      <Concept cid="fra-7c0" wid="fra-7.1" clemma="équipe" synset_tag="08208560-n"/>
      <Concept cid="fra-7c1" wid="fra-7.3" clemma="gagner" synset_tag="01100145-v"/>
      <Concept cid="fra-7c2" wid="fra-7.5" clemma="match" synset_tag="07470671-n"/>
      <Concept cid="fra-7c3" wid="fra-7.6" clemma="dimanche" synset_tag="15163797-n"/>
    </Sentence>
    <Sentence sid="fra-8" sent="Ton livre est sur la table de la cuisine.">
      <Word wid="fra-8.0" surface_form="Ton"/>
      <Word wid="fra-8.1" surface_form="livre" lemma="livre" upos="NOUN"/>
      <Word wid="fra-8.2" surface_form="est"/>
      <Word wid="fra-8.3" surface_form="sur"/>
      <Word wid="fra-8.4" surface_form="la"/>
      <Word wid="fra-8.5" surface_form="table" lemma="table" upos="NOUN"/>
      <Word wid="fra-8.6" surface_form="de"/>
      <Word wid="fra-8.7" surface_form="la"/>
      <Word wid="fra-8.8" surface_form="cuisine" lemma="cuisine" upos="NOUN"/>
      <Word wid="fra-8.9" surface_form="."/>
      <Concept cid="fra-8c0" wid="fra-8.1" clemma="livre" synset_tag="02870092-n"/>
      <Concept cid="fra-8c1" wid="fra-8.5" clemma="table" synset_tag="04379243-n"/>
      <Concept cid="fra-8c2" wid="fra-8.8" clemma="cuisine" synset_tag="03619890-n"/>
    </Sentence>
    <Sentence sid="fra-9" sent="Les chauves-souris dorment dans la grotte pendant la journée.">
      <Word wid="fra-9.0" surface_form="Les"/>
      <Word wid="fra-9.1" surface_form="chauves-souris" lemma="chauve-souris" upos="NOUN"/>
      <Word wid="fra-9.2" surface_form="dorment" lemma="dormir" upos="VERB"/>
      <Word wid="fra-9.3" surface_form="dans"/>
      <Word wid="fra-9.4" surface_form="la"/>
      <Word wid="fra-9.5" surface_form="grotte" lemma="grotte" upos="NOUN"/>
      <Word wid="fra-9.6" surface_form="pendant"/>
      <Word wid="fra-9.7" surface_form="la"/>
      <Word wid="fra-9.8" surface_form="journée" lemma="journée" upos="NOUN"/>
      <Word wid="fra-9.9" surface_form="."/>
      <Concept cid="fra-9c0" wid="fra-9.1" clemma="chauve-souris" synset_tag="02139199-n"/>
      <Concept cid="fra-9c1" wid="fra-9.2" clemma="dormir" synset_tag="00014742-v"/>
      <Concept cid="fra-9c2" wid="fra-9.5" clemma="grotte" synset_tag="09238926-n"/>
      <Concept cid="fra-9c3" wid="fra-9.8" clemma="journée" synset_tag="15164957-n"/>
    </Sentence>
    <Sentence sid="fra-10" sent="Le juge a réduit la peine du voleur.">
      <Word wid="fra-10.0" surface_form="Le"/>
      <Word wid="fra-10.1" surface_form="juge" lemma="juge" upos="NOUN"/>
      <Word wid="fra-10.2" surface_form="a"/>
      <Word wid="fra-10.3" surface_form="réduit" lemma="réduire" upos="VERB"/>
      <Word wid="fra-10.4" surface_form="la"/>
      <Word wid="fra-10.5" surface_form="peine" lemma="peine" upos="NOUN"/>
      <Word wid="fra-10.6" surface_form="du"/>
      <Word wid="fra-10.7" surface_form="voleur" lemma="voleur" upos="NOUN"/>
      <Word wid="fra-10.8" surface_form="."/>
      <Concept cid="fra-10c0" wid="fra-10.1" clemma="juge" synset_tag="10225219-n"/>
      <Concept cid="fra-10c1" wid="fra-10.3" clemma="réduire" synset_tag="00429060-v"/>
      <Concept cid="fra-10c2" wid="fra-10.5" clemma="peine" synset_tag="15224692-n"/>
      <Concept cid="fra-10c3" wid="fra-10.7" clemma="voleur" synset_tag="10707804-n"/>
    </Sentence>
    <Sentence sid="fra-11" sent="Les enfants apprennent les lettres de l'alphabet.">
      <Word wid="fra-11.0" surface_form="Les"/>
      <Word wid="fra-11.1" surface_form="enfants" lemma="enfant" upos="NOUN"/>
      <Word wid="fra-11.2" surface_form="apprennent" lemma="apprendre" upos="VERB"/>
      <Word wid="fra-11.3" surface_form="les"/>
      <Word wid="fra-11.4" surface_form="lettres" lemma="lettre" upos="NOUN"/>
      <Word wid="fra-11.5" surface_form="de"/>
      <Word wid="fra-11.6" surface_form="l'"/>
      <Word wid="fra-11.7" surface_form="alphabet" lemma="alphabet" upos="NOUN"/>
      <Word wid="fra-11.8" surface_form="."/>
      <Concept cid="fra-11c0" wid="fra-11.1" clemma="enfant" synset_tag="09917593-n"/>
      <Concept cid="fra-11c1" wid="fra-11.2" clemma="apprendre" synset_tag="00597915-v"/>
      <Concept cid="fra-11c2" wid="fra-11.4" clemma="lettre" synset_tag="06828818-n"/>
      <Concept cid="fra-11c3" wid="fra-11.7" clemma="alphabet" synset_tag="06497459-n"/>
    </Sentence>
    <Sentence sid="fra-12" sent="Son frère joue de l'orgue dans l'église.">
      <Word wid="fra-12.0" surface_form="Son"/>
      <Word wid="fra-12.1" surface_form="frère" lemma="frère" upos="NOUN"/>
      <Word wid="fra-12.2" surface_form="joue" lemma="jouer" upos="VERB"/>
      <Word wid="fra-12.3" surface_form="de"/>
      <Word wid="fra-12.4" surface_form="l'"/>
      <Word wid="fra-12.5" surface_form="orgue" lemma="orgue" upos="NOUN"/>
      <Word wid="fra-12.6" surface_form="dans"/>
      <Word wid="fra-12.7" surface_form="l'"/>
      <Word wid="fra-12.8" surface_form="église" lemma="église" upos="NOUN"/>
      <Word wid="fra-12.9" surface_form="."/>
      <Concept cid="fra-12c0" wid="fra-12.1" clemma="frère" synset_tag="09876454-n"/>
      <Concept cid="fra-12c1" wid="fra-12.2" clemma="jouer" synset_tag="01726172-v"/>
      <Concept cid="fra-12c2" wid="fra-12.5" clemma="orgue" synset_tag="03854065-n"/>
      <Concept cid="fra-12c3" wid="fra-12.8" clemma="église" synset_tag="03028079-n"/>
    </Sentence>
    <Sentence sid="fra-13" sent="Le phoque a mangé un poisson.">
      <Word wid="fra-13.0" surface_form="Le"/>
      <Word wid="fra-13.1" surface_form="phoque" lemma="phoque" upos="NOUN"/>
      <Word wid="fra-13.2" surface_form="a"/>
      <Word wid="fra-13.3" surface_form="mangé" lemma="manger" upos="VERB"/>
      <Word wid="fra-13.4" surface_form="un"/>
      <Word wid="fra-13.5" surface_form="poisson" lemma="poisson" upos="NOUN"/>
      <Word wid="fra-13.6" surface_form="."/>
      <Concept cid="fra-13c0" wid="fra-13.1" clemma="phoque" synset_tag="02076196-n"/>
      <Concept cid="fra-13c1" wid="fra-13.3" clemma="manger" synset_tag="01179865-v"/>
      <Concept cid="fra-13c2" wid="fra-13.5" clemma="poisson" synset_tag="02512053-n"/>
    </Sentence>
    <Sentence sid="fra-14" sent="Il a planté un clou dans le mur avec un marteau.">
      <Word wid="fra-14.0" surface_form="Il"/>
      <Word wid="fra-14.1" surface_form="a"/>
      <Word wid="fra-14.2" surface_form="planté"/>
      <Word wid="fra-14.3" surface_form="un"/>
      <Word wid="fra-14.4" surface_form="clou" lemma="clou" upos="NOUN"/>
      <Word wid="fra-14.5" surface_form="dans"/>
      <Word wid="fra-14.6" surface_form="le"/>
      <Word wid="fra-14.7" surface_form="mur" lemma="mur" upos="NOUN"/>
      <Word wid="fra-14.8" surface_form="avec"/>
      <Word wid="fra-14.9" surface_form="un"/>
      <Word wid="fra-14.10" surface_form="marteau" lemma="marteau" upos="NOUN"/>
      <Word wid="fra-14.11" surface_form="."/>
      <Concept cid="fra-14c0" wid="fra-14.4" clemma="clou" synset_tag="03804744-n"/>
      <Concept cid="fra-14c1" wid="fra-14.7" clemma="mur" synset_tag="04546855-n"/>
      <Concept cid="fra-14c2" wid="fra-14.10" clemma="marteau" synset_tag="03481172-n"/>
    </Sentence>
    <Sentence sid="fra-15" sent="La valise est légère parce qu'elle est vide.">
      <Word wid="fra-15.0" surface_form="La"/>
      <Word wid="fra-15.1" surface_form="valise" lemma="valise" upos="NOUN"/>
      <Word wid="fra-15.2" surface_form="est"/>
      <Word wid="fra-15.3" surface_form="légère" lemma="léger" upos="ADJ"/>
      <Word wid="fra-15.4" surface_form="parce"/>
      <Word wid="fra-15.5" surface_form="qu'"/>
      <Word wid="fra-15.6" surface_form="elle"/>
      <Word wid="fra-15.7" surface_form="est"/>
      <Word wid="fra-15.8" surface_form="vide" lemma="vide" upos="ADJ"/>
      <Word wid="fra-15.9" surface_form="."/>
      <Concept cid="fra-15c0" wid="fra-15.1" clemma="valise" synset_tag="02773838-n"/>
      <Concept cid="fra-15c1" wid="fra-15.3" clemma="léger" synset_tag="01186408-a"/>
      <Concept cid="fra-15c2" wid="fra-15.8" clemma="vide" synset_tag="01086545-a"/>
    </Sentence>
    <Sentence sid="fra-16" sent="L'avion a décollé avant la tempête.">
      <Word wid="fra-16.0" surface_form="L'"/>
      <Word wid="fra-16.1" surface_form="avion" lemma="avion" upos="NOUN"/>
      <Word wid="fra-16.2" surface_form="a"/>
      <Word wid="fra-16.3" surface_form="décollé" lemma="décoller" upos="VERB"/>
      <Word wid="fra-16.4" surface_form="avant"/>
      <Word wid="fra-16.5" surface_form="la"/>
      <Word wid="fra-16.6" surface_form="tempête" lemma="tempête" upos="NOUN"/>
      <Word wid="fra-16.7" surface_form="."/>
      <Concept cid="fra-16c0" wid="fra-16.1" clemma="avion" synset_tag="02691156-n"/>
      <Concept cid="fra-16c1" wid="fra-16.3" clemma="décoller" synset_tag="02014553-v"/>
      <Concept cid="fra-16c2" wid="fra-16.6" clemma="tempête" synset_tag="11462526-n"/>
    </Sentence>
  </Document>
  <Alignment>
    <DocAlignment docID="eng ita spa fra"/>
    <SentAlignment sid_from="eng-1" sid_to="ita-1" type="manual"/>
    <SentAlignment sid_from="eng-1" sid_to="spa-1" type="manual"/>
    <SentAlignment sid_from="eng-1" sid_to="fra-1" type="manual"/>
    <SentAlignment sid_from="eng-2" sid_to="ita-2" type="manual"/>
    <SentAlignment sid_from="eng-2" sid_to="spa-2" type="manual"/>
    <SentAlignment sid_from="eng-2" sid_to="fra-2" type="manual"/>
    <SentAlignment sid_from="eng-3" sid_to="ita-3" type="manual"/>
    <SentAlignment sid_from="eng-3" sid_to="spa-3" type="manual"/>
    <SentAlignment sid_from="eng-3" sid_to="fra-3" type="manual"/>
    <SentAlignment sid_from="eng-4" sid_to="ita-4" type="manual"/>
    <SentAlignment sid_from="eng-4" sid_to="spa-4" type="manual"/>
    <SentAlignment sid_from="eng-4" sid_to="fra-4" type="manual"/>
    <SentAlignment sid_from="eng-5" sid_to="ita-5" type="manual"/>
    <SentAlignment sid_from="eng-5" sid_to="spa-5" type="manual"/>
    <SentAlignment sid_from="eng-5" sid_to="fra-5" type="manual"/>
    <SentAlignment sid_from="eng-6" sid_to="ita-6" type="manual"/>
    <SentAlignment sid_from="eng-6" sid_to="spa-6" type="manual"/>
    <SentAlignment sid_from="eng-6" sid_to="fra-6" type="manual"/>
    <SentAlignment sid_from="eng-7" sid_to="ita-7" type="manual"/>
    <SentAlignment sid_from="eng-7" sid_to="spa-7" type="manual"/>
    <SentAlignment sid_from="eng-7" sid_to="fra-7" type="manual"/>
    <SentAlignment sid_from="eng-8" sid_to="ita-8" type="manual"/>
    <SentAlignment sid_from="eng-8" sid_to="spa-8" type="manual"/>
    <SentAlignment sid_from="eng-8" sid_to="fra-8" type="manual"/>
    <SentAlignment sid_from="eng-9" sid_to="ita-9" type="manual"/>
    <SentAlignment sid_from="eng-9" sid_to="spa-9" type="manual"/>
    <SentAlignment sid_from="eng-9" sid_to="fra-9" type="manual"/>
    <SentAlignment sid_from="eng-10" sid_to="ita-10" type="manual"/>
    <SentAlignment sid_from="eng-10" sid_to="spa-10" type="manual"/>
    <SentAlignment sid_from="eng-10" sid_to="fra-10" type="manual"/>
    <SentAlignment sid_from="eng-11" sid_to="ita-11" type="manual"/>
    <SentAlignment sid_from="eng-11" sid_to="spa-11" type="manual"/>
    <SentAlignment sid_from="eng-11" sid_to="fra-11" type="manual"/>
    <SentAlignment sid_from="eng-12" sid_to="ita-12" type="manual"/>
    <SentAlignment sid_from="eng-12" sid_to="spa-12" type="manual"/>
    <SentAlignment sid_from="eng-12" sid_to="fra-12" type="manual"/>
    <SentAlignment sid_from="eng-13" sid_to="ita-13" type="manual"/>
    <SentAlignment sid_from="eng-13" sid_to="spa-13" type="manual"/>
    <SentAlignment sid_from="eng-13" sid_to="fra-13" type="manual"/>
    <SentAlignment sid_from="eng-14" sid_to="ita-14" type="manual"/>
    <SentAlignment sid_from="eng-14" sid_to="spa-14" type="manual"/>
    <SentAlignment sid_from="eng-14" sid_to="fra-14" type="manual"/>
    <SentAlignment sid_from="eng-15" sid_to="ita-15" type="manual"/>
    <SentAlignment sid_from="eng-15" sid_to="spa-15" type="manual"/>
    <SentAlignment sid_from="eng-15" sid_to="fra-15" type="manual"/>
    <SentAlignment sid_from="eng-16" sid_to="ita-16" type="manual"/>
    <SentAlignment sid_from="eng-16" sid_to="spa-16" type="manual"/>
    <SentAlignment sid_from="eng-16" sid_to="fra-16" type="manual"/>
  </Alignment>
</Corpus>
