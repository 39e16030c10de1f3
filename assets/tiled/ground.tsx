<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="32" tileheight="32" tilecount="368" columns="16">
 <image source="../demo/ground.png" width="512" height="736" />
 <tile id="1">
  <animation>
   <frame tileid="1" duration="320" />
   <frame tileid="206" duration="320" />
   <frame tileid="207" duration="320" />
   <frame tileid="208" duration="320" />
  </animation>
 </tile>
 <tile id="2">
  <animation>
   <frame tileid="2" duration="320" />
   <frame tileid="209" duration="320" />
   <frame tileid="210" duration="320" />
   <frame tileid="211" duration="320" />
  </animation>
 </tile>
 <tile id="3">
  <animation>
   <frame tileid="3" duration="320" />
   <frame tileid="212" duration="320" />
   <frame tileid="213" duration="320" />
   <frame tileid="214" duration="320" />
  </animation>
 </tile>
 <tile id="4">
  <animation>
   <frame tileid="4" duration="320" />
   <frame tileid="215" duration="320" />
   <frame tileid="216" duration="320" />
   <frame tileid="217" duration="320" />
  </animation>
 </tile>
 <tile id="28">
  <animation>
   <frame tileid="28" duration="320" />
   <frame tileid="218" duration="320" />
   <frame tileid="219" duration="320" />
   <frame tileid="220" duration="320" />
  </animation>
 </tile>
 <tile id="29">
  <animation>
   <frame tileid="29" duration="320" />
   <frame tileid="221" duration="320" />
   <frame tileid="222" duration="320" />
   <frame tileid="223" duration="320" />
  </animation>
 </tile>
 <tile id="30">
  <animation>
   <frame tileid="30" duration="320" />
   <frame tileid="224" duration="320" />
   <frame tileid="225" duration="320" />
   <frame tileid="226" duration="320" />
  </animation>
 </tile>
 <tile id="31">
  <animation>
   <frame tileid="31" duration="320" />
   <frame tileid="227" duration="320" />
   <frame tileid="228" duration="320" />
   <frame tileid="227" duration="320" />
  </animation>
 </tile>
 <tile id="32">
  <animation>
   <frame tileid="32" duration="320" />
   <frame tileid="229" duration="320" />
   <frame tileid="230" duration="320" />
   <frame tileid="229" duration="320" />
  </animation>
 </tile>
 <tile id="33">
  <animation>
   <frame tileid="33" duration="320" />
   <frame tileid="231" duration="320" />
   <frame tileid="232" duration="320" />
   <frame tileid="231" duration="320" />
  </animation>
 </tile>
 <tile id="34">
  <animation>
   <frame tileid="34" duration="320" />
   <frame tileid="233" duration="320" />
   <frame tileid="234" duration="320" />
   <frame tileid="233" duration="320" />
  </animation>
 </tile>
 <tile id="35">
  <animation>
   <frame tileid="35" duration="320" />
   <frame tileid="235" duration="320" />
   <frame tileid="236" duration="320" />
   <frame tileid="235" duration="320" />
  </animation>
 </tile>
 <tile id="36">
  <animation>
   <frame tileid="36" duration="320" />
   <frame tileid="237" duration="320" />
   <frame tileid="238" duration="320" />
   <frame tileid="237" duration="320" />
  </animation>
 </tile>
 <tile id="37">
  <animation>
   <frame tileid="37" duration="320" />
   <frame tileid="239" duration="320" />
   <frame tileid="240" duration="320" />
   <frame tileid="239" duration="320" />
  </animation>
 </tile>
 <tile id="38">
  <animation>
   <frame tileid="38" duration="320" />
   <frame tileid="241" duration="320" />
   <frame tileid="242" duration="320" />
   <frame tileid="241" duration="320" />
  </animation>
 </tile>
 <tile id="39">
  <animation>
   <frame tileid="39" duration="320" />
   <frame tileid="243" duration="320" />
   <frame tileid="244" duration="320" />
   <frame tileid="243" duration="320" />
  </animation>
 </tile>
 <tile id="40">
  <animation>
   <frame tileid="40" duration="320" />
   <frame tileid="245" duration="320" />
   <frame tileid="246" duration="320" />
   <frame tileid="245" duration="320" />
  </animation>
 </tile>
 <tile id="41">
  <animation>
   <frame tileid="41" duration="320" />
   <frame tileid="247" duration="320" />
   <frame tileid="248" duration="320" />
   <frame tileid="247" duration="320" />
  </animation>
 </tile>
 <tile id="42">
  <animation>
   <frame tileid="42" duration="320" />
   <frame tileid="249" duration="320" />
   <frame tileid="250" duration="320" />
   <frame tileid="249" duration="320" />
  </animation>
 </tile>
 <tile id="43">
  <animation>
   <frame tileid="43" duration="320" />
   <frame tileid="251" duration="320" />
   <frame tileid="252" duration="320" />
   <frame tileid="251" duration="320" />
  </animation>
 </tile>
 <tile id="44">
  <animation>
   <frame tileid="44" duration="320" />
   <frame tileid="253" duration="320" />
   <frame tileid="254" duration="320" />
   <frame tileid="253" duration="320" />
  </animation>
 </tile>
 <tile id="45">
  <animation>
   <frame tileid="45" duration="320" />
   <frame tileid="255" duration="320" />
   <frame tileid="256" duration="320" />
   <frame tileid="255" duration="320" />
  </animation>
 </tile>
 <tile id="46">
  <animation>
   <frame tileid="46" duration="320" />
   <frame tileid="257" duration="320" />
   <frame tileid="258" duration="320" />
   <frame tileid="257" duration="320" />
  </animation>
 </tile>
 <tile id="47">
  <animation>
   <frame tileid="47" duration="320" />
   <frame tileid="259" duration="320" />
   <frame tileid="260" duration="320" />
   <frame tileid="259" duration="320" />
  </animation>
 </tile>
 <tile id="48">
  <animation>
   <frame tileid="48" duration="320" />
   <frame tileid="261" duration="320" />
   <frame tileid="262" duration="320" />
   <frame tileid="261" duration="320" />
  </animation>
 </tile>
 <tile id="49">
  <animation>
   <frame tileid="49" duration="320" />
   <frame tileid="263" duration="320" />
   <frame tileid="264" duration="320" />
   <frame tileid="263" duration="320" />
  </animation>
 </tile>
 <tile id="50">
  <animation>
   <frame tileid="50" duration="320" />
   <frame tileid="265" duration="320" />
   <frame tileid="266" duration="320" />
   <frame tileid="265" duration="320" />
  </animation>
 </tile>
 <tile id="51">
  <animation>
   <frame tileid="51" duration="320" />
   <frame tileid="267" duration="320" />
   <frame tileid="268" duration="320" />
   <frame tileid="267" duration="320" />
  </animation>
 </tile>
 <tile id="52">
  <animation>
   <frame tileid="52" duration="320" />
   <frame tileid="269" duration="320" />
   <frame tileid="270" duration="320" />
   <frame tileid="269" duration="320" />
  </animation>
 </tile>
 <tile id="53">
  <animation>
   <frame tileid="53" duration="320" />
   <frame tileid="271" duration="320" />
   <frame tileid="272" duration="320" />
   <frame tileid="271" duration="320" />
  </animation>
 </tile>
 <tile id="54">
  <animation>
   <frame tileid="54" duration="320" />
   <frame tileid="273" duration="320" />
   <frame tileid="274" duration="320" />
   <frame tileid="273" duration="320" />
  </animation>
 </tile>
 <tile id="55">
  <animation>
   <frame tileid="55" duration="320" />
   <frame tileid="275" duration="320" />
   <frame tileid="276" duration="320" />
   <frame tileid="275" duration="320" />
  </animation>
 </tile>
 <tile id="56">
  <animation>
   <frame tileid="56" duration="320" />
   <frame tileid="56" duration="320" />
   <frame tileid="277" duration="320" />
   <frame tileid="56" duration="320" />
  </animation>
 </tile>
 <tile id="57">
  <animation>
   <frame tileid="57" duration="320" />
   <frame tileid="278" duration="320" />
   <frame tileid="279" duration="320" />
   <frame tileid="278" duration="320" />
  </animation>
 </tile>
 <tile id="58">
  <animation>
   <frame tileid="58" duration="320" />
   <frame tileid="280" duration="320" />
   <frame tileid="281" duration="320" />
   <frame tileid="280" duration="320" />
  </animation>
 </tile>
 <tile id="59">
  <animation>
   <frame tileid="59" duration="320" />
   <frame tileid="282" duration="320" />
   <frame tileid="283" duration="320" />
   <frame tileid="282" duration="320" />
  </animation>
 </tile>
 <tile id="60">
  <animation>
   <frame tileid="60" duration="320" />
   <frame tileid="284" duration="320" />
   <frame tileid="285" duration="320" />
   <frame tileid="284" duration="320" />
  </animation>
 </tile>
 <tile id="61">
  <animation>
   <frame tileid="61" duration="320" />
   <frame tileid="286" duration="320" />
   <frame tileid="287" duration="320" />
   <frame tileid="286" duration="320" />
  </animation>
 </tile>
 <tile id="62">
  <animation>
   <frame tileid="62" duration="320" />
   <frame tileid="288" duration="320" />
   <frame tileid="289" duration="320" />
   <frame tileid="288" duration="320" />
  </animation>
 </tile>
 <tile id="63">
  <animation>
   <frame tileid="63" duration="320" />
   <frame tileid="290" duration="320" />
   <frame tileid="291" duration="320" />
   <frame tileid="290" duration="320" />
  </animation>
 </tile>
 <tile id="64">
  <animation>
   <frame tileid="64" duration="320" />
   <frame tileid="292" duration="320" />
   <frame tileid="293" duration="320" />
   <frame tileid="292" duration="320" />
  </animation>
 </tile>
 <tile id="65">
  <animation>
   <frame tileid="65" duration="320" />
   <frame tileid="294" duration="320" />
   <frame tileid="295" duration="320" />
   <frame tileid="294" duration="320" />
  </animation>
 </tile>
 <tile id="66">
  <animation>
   <frame tileid="66" duration="320" />
   <frame tileid="296" duration="320" />
   <frame tileid="297" duration="320" />
   <frame tileid="296" duration="320" />
  </animation>
 </tile>
 <tile id="67">
  <animation>
   <frame tileid="67" duration="320" />
   <frame tileid="298" duration="320" />
   <frame tileid="299" duration="320" />
   <frame tileid="298" duration="320" />
  </animation>
 </tile>
 <tile id="68">
  <animation>
   <frame tileid="68" duration="320" />
   <frame tileid="300" duration="320" />
   <frame tileid="301" duration="320" />
   <frame tileid="300" duration="320" />
  </animation>
 </tile>
 <tile id="69">
  <animation>
   <frame tileid="69" duration="320" />
   <frame tileid="302" duration="320" />
   <frame tileid="303" duration="320" />
   <frame tileid="302" duration="320" />
  </animation>
 </tile>
 <tile id="70">
  <animation>
   <frame tileid="70" duration="320" />
   <frame tileid="304" duration="320" />
   <frame tileid="305" duration="320" />
   <frame tileid="304" duration="320" />
  </animation>
 </tile>
 <tile id="74">
  <animation>
   <frame tileid="74" duration="320" />
   <frame tileid="306" duration="320" />
   <frame tileid="307" duration="320" />
   <frame tileid="306" duration="320" />
  </animation>
 </tile>
 <tile id="77">
  <animation>
   <frame tileid="77" duration="320" />
   <frame tileid="308" duration="320" />
   <frame tileid="309" duration="320" />
   <frame tileid="308" duration="320" />
  </animation>
 </tile>
 <tile id="78">
  <animation>
   <frame tileid="78" duration="320" />
   <frame tileid="310" duration="320" />
   <frame tileid="311" duration="320" />
   <frame tileid="310" duration="320" />
  </animation>
 </tile>
 <tile id="79">
  <animation>
   <frame tileid="79" duration="320" />
   <frame tileid="312" duration="320" />
   <frame tileid="313" duration="320" />
   <frame tileid="312" duration="320" />
  </animation>
 </tile>
 <tile id="80">
  <animation>
   <frame tileid="80" duration="320" />
   <frame tileid="314" duration="320" />
   <frame tileid="315" duration="320" />
   <frame tileid="314" duration="320" />
  </animation>
 </tile>
 <tile id="83">
  <animation>
   <frame tileid="83" duration="320" />
   <frame tileid="316" duration="320" />
   <frame tileid="317" duration="320" />
   <frame tileid="316" duration="320" />
  </animation>
 </tile>
 <tile id="86">
  <animation>
   <frame tileid="86" duration="320" />
   <frame tileid="318" duration="320" />
   <frame tileid="319" duration="320" />
   <frame tileid="318" duration="320" />
  </animation>
 </tile>
 <tile id="87">
  <animation>
   <frame tileid="87" duration="320" />
   <frame tileid="320" duration="320" />
   <frame tileid="321" duration="320" />
   <frame tileid="320" duration="320" />
  </animation>
 </tile>
 <tile id="119">
  <animation>
   <frame tileid="119" duration="320" />
   <frame tileid="322" duration="320" />
   <frame tileid="323" duration="320" />
   <frame tileid="322" duration="320" />
  </animation>
 </tile>
 <tile id="120">
  <animation>
   <frame tileid="120" duration="320" />
   <frame tileid="324" duration="320" />
   <frame tileid="325" duration="320" />
   <frame tileid="324" duration="320" />
  </animation>
 </tile>
 <tile id="121">
  <animation>
   <frame tileid="121" duration="320" />
   <frame tileid="326" duration="320" />
   <frame tileid="327" duration="320" />
   <frame tileid="326" duration="320" />
  </animation>
 </tile>
 <tile id="122">
  <animation>
   <frame tileid="122" duration="320" />
   <frame tileid="328" duration="320" />
   <frame tileid="329" duration="320" />
   <frame tileid="328" duration="320" />
  </animation>
 </tile>
 <tile id="123">
  <animation>
   <frame tileid="123" duration="320" />
   <frame tileid="330" duration="320" />
   <frame tileid="331" duration="320" />
   <frame tileid="330" duration="320" />
  </animation>
 </tile>
 <tile id="124">
  <animation>
   <frame tileid="124" duration="320" />
   <frame tileid="332" duration="320" />
   <frame tileid="333" duration="320" />
   <frame tileid="332" duration="320" />
  </animation>
 </tile>
 <tile id="125">
  <animation>
   <frame tileid="125" duration="320" />
   <frame tileid="334" duration="320" />
   <frame tileid="335" duration="320" />
   <frame tileid="334" duration="320" />
  </animation>
 </tile>
 <tile id="126">
  <animation>
   <frame tileid="126" duration="320" />
   <frame tileid="336" duration="320" />
   <frame tileid="337" duration="320" />
   <frame tileid="336" duration="320" />
  </animation>
 </tile>
 <tile id="127">
  <animation>
   <frame tileid="127" duration="320" />
   <frame tileid="338" duration="320" />
   <frame tileid="339" duration="320" />
   <frame tileid="338" duration="320" />
  </animation>
 </tile>
 <tile id="128">
  <animation>
   <frame tileid="128" duration="320" />
   <frame tileid="340" duration="320" />
   <frame tileid="341" duration="320" />
   <frame tileid="340" duration="320" />
  </animation>
 </tile>
 <tile id="129">
  <animation>
   <frame tileid="129" duration="320" />
   <frame tileid="342" duration="320" />
   <frame tileid="343" duration="320" />
   <frame tileid="342" duration="320" />
  </animation>
 </tile>
 <tile id="130">
  <animation>
   <frame tileid="130" duration="320" />
   <frame tileid="344" duration="320" />
   <frame tileid="345" duration="320" />
   <frame tileid="344" duration="320" />
  </animation>
 </tile>
 <tile id="131">
  <animation>
   <frame tileid="131" duration="320" />
   <frame tileid="346" duration="320" />
   <frame tileid="347" duration="320" />
   <frame tileid="346" duration="320" />
  </animation>
 </tile>
 <tile id="132">
  <animation>
   <frame tileid="132" duration="320" />
   <frame tileid="348" duration="320" />
   <frame tileid="349" duration="320" />
   <frame tileid="348" duration="320" />
  </animation>
 </tile>
 <tile id="135">
  <animation>
   <frame tileid="135" duration="320" />
   <frame tileid="350" duration="320" />
   <frame tileid="351" duration="320" />
   <frame tileid="350" duration="320" />
  </animation>
 </tile>
 <tile id="149">
  <animation>
   <frame tileid="149" duration="320" />
   <frame tileid="149" duration="320" />
   <frame tileid="352" duration="320" />
   <frame tileid="149" duration="320" />
  </animation>
 </tile>
 <tile id="151">
  <animation>
   <frame tileid="151" duration="320" />
   <frame tileid="151" duration="320" />
   <frame tileid="353" duration="320" />
   <frame tileid="151" duration="320" />
  </animation>
 </tile>
 <tile id="152">
  <animation>
   <frame tileid="152" duration="320" />
   <frame tileid="152" duration="320" />
   <frame tileid="354" duration="320" />
   <frame tileid="152" duration="320" />
  </animation>
 </tile>
 <tile id="154">
  <animation>
   <frame tileid="154" duration="320" />
   <frame tileid="355" duration="320" />
   <frame tileid="356" duration="320" />
   <frame tileid="355" duration="320" />
  </animation>
 </tile>
 <tile id="165">
  <animation>
   <frame tileid="165" duration="320" />
   <frame tileid="357" duration="320" />
   <frame tileid="358" duration="320" />
   <frame tileid="357" duration="320" />
  </animation>
 </tile>
</tileset>
