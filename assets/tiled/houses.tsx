<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="houses" tilewidth="194" tileheight="172" tilecount="12" columns="4">
 <tileoffset x="-72" y="8" />
 <image source="houses.png" width="776" height="516" />
 <tile id="6">
  <animation>
   <frame tileid="6" duration="200" />
   <frame tileid="7" duration="200" />
   <frame tileid="8" duration="200" />
   <frame tileid="9" duration="200" />
   <frame tileid="10" duration="200" />
   <frame tileid="11" duration="200" />
  </animation>
 </tile>
</tileset>
