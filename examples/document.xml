<?xml version="1.0" encoding="UTF-8"?>
<!-- Ferries leave Oslo. They do not return. -->
<xdrs-output version="sem2text example">
 <xdrs xml:id="d1">
  <taggedtokens>
   <tagtoken xml:id="i1001"><tags><tag type="tok">Ferries</tag></tags></tagtoken>
   <tagtoken xml:id="i1002"><tags><tag type="tok">leave</tag></tags></tagtoken>
   <tagtoken xml:id="i1003"><tags><tag type="tok">Oslo</tag></tags></tagtoken>
   <tagtoken xml:id="i1004"><tags><tag type="tok">.</tag></tags></tagtoken>
   <tagtoken xml:id="i2001"><tags><tag type="tok">They</tag></tags></tagtoken>
   <tagtoken xml:id="i2002"><tags><tag type="tok">do</tag></tags></tagtoken>
   <tagtoken xml:id="i2003"><tags><tag type="tok">not</tag></tags></tagtoken>
   <tagtoken xml:id="i2004"><tags><tag type="tok">return</tag></tags></tagtoken>
   <tagtoken xml:id="i2005"><tags><tag type="tok">.</tag></tags></tagtoken>
  </taggedtokens>
  <sdrs>
   <constituents>
    <constituent label="k1">
     <drs type="sentence" label="b1">
      <domain>
       <dr label="b1" name="x1"><indexlist/></dr>
       <dr label="b4" name="x2"><indexlist/></dr>
       <dr label="b1" name="e1"><indexlist/></dr>
      </domain>
      <conds>
       <cond label="b1"><pred arg="x1" symbol="ferry" type="n" sense="1"><indexlist/></pred></cond>
       <cond label="b4"><named arg="x2" symbol="oslo" class="geo" type="nam"><indexlist/></named></cond>
       <cond label="b1"><pred arg="e1" symbol="leave" type="v" sense="1"><indexlist/></pred></cond>
       <cond label="b1"><rel arg1="e1" arg2="x1" symbol="Theme" sense="0"><indexlist/></rel></cond>
       <cond label="b1"><rel arg1="e1" arg2="x2" symbol="Source" sense="0"><indexlist/></rel></cond>
      </conds>
     </drs>
    </constituent>
    <constituent label="k2">
     <drs type="sentence" label="b2">
      <domain/>
      <conds>
       <cond label="b2">
        <not>
         <indexlist/>
         <drs type="normal" label="b3">
          <domain><dr label="b3" name="e2"><indexlist/></dr></domain>
          <conds>
           <cond label="b3"><pred arg="e2" symbol="return" type="v" sense="1"><indexlist/></pred></cond>
           <cond label="b3"><rel arg1="e2" arg2="x1" symbol="Theme" sense="0"><indexlist/></rel></cond>
          </conds>
         </drs>
        </not>
       </cond>
      </conds>
     </drs>
    </constituent>
   </constituents>
   <relations><drel arg1="k1" arg2="k2" sym="continuation"><indexlist/></drel></relations>
  </sdrs>
 </xdrs>
</xdrs-output>
